"""Look up the collaborative models by name. A model's module is imported only when it is asked for."""

from pkgutil import resolve_name

from recommender.engine.models.base import Model

MODELS = {
    "popular": "popular:Popular",
    "item-mean": "item_mean:ItemMean",
    "baseline": "baseline:Baseline",
    # These count, or find neighbours.
    "user-knn": "user_knn:UserKnn",
    "item-knn": "item_knn:ItemKnn",
    "naive-bayes": "naive_bayes:NaiveBayes",
    "kmeans": "kmeans:KMeans",
    # The site's blend is made from these.
    "als": "als:Als",
    "content": "content:ContentMap",
    "blend": "blend:Blend",
    # These are the other classic families.
    "bayes-clusters": "bayes_clusters:BayesClusters",
    "plsa": "plsa:PLSA",
    "lda": "lda:LDA",
    "max-entropy": "max_entropy:MaxEntropy",
    "rbm": "rbm:RBM",
    "svm": "svm:SVM",
    "svd": "svd:SVD",
    "svdpp": "svdpp:SVDPlusPlus",
    "time-svd": "time_svd:TimeSVD",
    "fm": "fm:FactorisationMachine",
    "cdl": "cdl:CDL",
}


def model_class(name: str) -> type[Model]:
    return resolve_name(f"{__name__}.{MODELS[name]}")
