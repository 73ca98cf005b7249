"""These are the addresses under /accounts/."""

from django.contrib.auth import views as auth
from django.urls import path
from django.views.generic import TemplateView

from accounts import unsent_forms
from accounts.limits import limited_password_check, limited_sign_in
from accounts.views import account, collections, feedback, joining, profile

sign_in = auth.LoginView.as_view(template_name="accounts/sign_in.html")

urlpatterns = [
    path("register/", joining.register, name="register"),
    path("first-admin/<token>/", joining.create_first_admin, name="create_first_admin"),
    path("login/", limited_sign_in(sign_in), name="login"),
    path("logout/", joining.sign_out, name="logout"),
    path("password/", limited_password_check(joining.ChangePassword.as_view()), name="password_change"),
    path("reset/", joining.reset_password, name="password_reset"),
    path("reset/sent/", TemplateView.as_view(template_name="accounts/reset_sent.html"), name="password_reset_done"),
    path("reset/<uidb64>/<token>/", joining.SetPassword.as_view(), name="password_reset_confirm"),
    path("resend/<slug:key>/", unsent_forms.resend, name="resend"),
    path("taste/", profile.taste, name="taste"),
    path("profile/", profile.profile, name="profile"),
    path("restrictions/", profile.restrictions, name="restrictions"),
    path("email/", account.change_email, name="change_email"),
    path("tokens/", account.tokens, name="tokens"),
    path("tokens/<int:pk>/revoke/", account.revoke_token, name="revoke_token"),
    path("leave/", account.leave, name="leave"),
    path("feedback/<int:pk>/", feedback.give_feedback, name="feedback"),
    path("cooked/<int:pk>/", feedback.add_cooking, name="cooked"),
    path("history/", feedback.history, name="history"),
    path("history/<int:pk>/", feedback.edit_cooking, name="edit_cooking"),
    path("history/<int:pk>/remove/", feedback.remove_cooking, name="remove_cooking"),
    path("history/<int:pk>/<name>", feedback.cooking_photo, name="cooking_photo"),
    path("collections/<int:pk>/", collections.collection, name="collection"),
    path("collections/recipes/<int:pk>/", collections.sort_recipe, name="sort_recipe"),
    *(path(f"{name}/", feedback.feedback_list, {"name": name}, name=name) for name in feedback.FEEDBACK_LISTS),
]
