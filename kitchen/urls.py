"""These are the addresses of the menu, the shopping list, the cooking view and the web app."""

from django.urls import path
from django.views.generic import TemplateView

from kitchen import webapp
from kitchen.cooking import views as cooking
from kitchen.feasts import views as feasts
from kitchen.household import views as household
from kitchen.menu import pairing, rules_views
from kitchen.menu import views as menu
from kitchen.shopping import views as shopping
from kitchen.timeline.views import timeline

urlpatterns = [
    path("menu/", menu.week, name="menu"),
    path("menu/plan/", menu.plan_week, name="plan_week"),
    path("menu/swap-unsuitable/", menu.swap_unsuitable, name="swap_unsuitable"),
    path("menu/menu.ics", menu.calendar, name="menu_calendar"),
    path("menu/rules/", rules_views.edit_rules, name="menu_rules"),
    path("menu/undo/", menu.undo_change, name="undo_menu_change"),
    path("menu/change/", menu.change, name="change_menu"),
    path("menu/meals/<int:pk>/", menu.edit_meal, name="meal"),
    path("menu/meals/<int:pk>/add/", menu.choose_addition, name="meal_addition"),
    path("menu/meals/<int:pk>/timeline/", timeline, name="meal_timeline"),
    path("menu/meals/<int:pk>/feast/", feasts.feast, name="feast"),
    path("menu/feast/", feasts.new_feast, name="new_feast"),
    path("menu/dishes/<int:pk>/", menu.edit_dish, name="dish"),
    path("menu/recipes/<int:pk>/", menu.add_recipe, name="add_to_menu"),
    path("menu/household/", household.everyone, name="household"),
    path("menu/household/new/", household.edit_companion, name="new_companion"),
    path("menu/household/<int:pk>/", household.edit_companion, name="companion"),
    path("menu/household/members/<int:pk>/", household.edit_member, name="household_member"),
    path("menu/household/invitations/", household.invite, name="invite"),
    path("join/<slug:token>/", household.invitation, name="invitation"),
    path("shopping/", shopping.own_list, name="shopping"),
    path("shopping/recipes/<int:pk>/", shopping.add_recipe, name="shop_for"),
    path("shopping/extras/<int:pk>/remove/", shopping.remove_recipe, name="remove_extra"),
    path("shopping/aisles/", shopping.order_aisles, name="aisles"),
    path("shopping/clear/", shopping.clear_own_lines, name="clear_own_lines"),
    path("shopping/stock/", shopping.stock_pantry, name="stock_pantry"),
    path("shopping/share/", shopping.share, name="share_shopping"),
    path("shopping/shared/<slug:token>/", shopping.shared_list, name="shared_shopping"),
    path("recipes/<int:pk>/cook/", cooking.cook, name="cook"),
    path("recipes/<int:pk>/cook/done/", cooking.finish, name="finish_cooking"),
    path("recipes/<int:pk>/goes-with/", pairing.pairing, name="pairing"),
    path("manifest.webmanifest", webapp.manifest, name="manifest"),
    path("service-worker.js", webapp.service_worker, name="service_worker"),
    path("offline/", TemplateView.as_view(template_name="kitchen/offline.html"), name="offline"),
]
