"""Say in one line what each model does, for an admin who knows none of them. docs/models.md has their sources."""

from django.utils.translation import gettext_lazy as _

DESCRIPTIONS = {
    "for-you": _("The home page's suggestions: the blend, with taste answers, variety and some exploration."),
    "blend": _("Adds up several models, with weights that it fits on this site's history."),
    "popular": _("Suggests to everyone what most members liked. A useful model has to beat it."),
    "item-mean": _("Predicts a recipe's average stars, the same for everyone."),
    "baseline": _("Predicts stars from how well a recipe is rated and how generous a member is."),
    "user-knn": _("Suggests what members with a similar history liked."),
    "item-knn": _("Suggests recipes that are liked by the same people as a member's own favourites."),
    "naive-bayes": _("Treats each of a member's ratings as separate evidence for the next one."),
    "kmeans": _("Groups members by their answers, and follows the nearest ones in the group."),
    "als": _("Learns hidden tastes of members and recipes from what was cooked, saved and liked."),
    "content": _("Learns from a recipe's words who will like it, so it can rank new recipes."),
    "bayes-clusters": _("Sorts members into a few types by their ratings, and predicts for each type."),
    "plsa": _("Explains each member's ratings as a mixture of a few hidden tastes."),
    "lda": _("Finds themes of recipes that are liked together, and each member's share of them."),
    "max-entropy": _("Estimates the chance of a like from how often pairs of recipes are liked together."),
    "rbm": _("Reconstructs a member's ratings with a small neural network."),
    "svm": _("Fits a support vector machine for each member, on the other members' ratings."),
    "svd": _("Learns hidden factors of members and recipes from stars."),
    "svdpp": _("Learns hidden factors from stars, and also from which recipes a member has tried."),
    "time-svd": _("Learns hidden factors from stars, and lets the habits of rating drift over time."),
    "fm": _("Predicts stars from pairs of features: member, answers, history and recipe."),
    "cdl": _("Learns from recipes' words and from likes together, with a neural network."),
}
