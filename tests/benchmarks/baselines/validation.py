"""Cross-validation with scikit-learn. As a script, degrees 1 to 10 of a CSV's first column."""

import json
import sys

import numpy as np
from sklearn.linear_model import LinearRegression, RidgeCV
from sklearn.model_selection import KFold, validation_curve
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import PolynomialFeatures, StandardScaler

SCORE = "neg_mean_squared_error"


def degrees(x, y, folds):
    """Scaled first, or the high powers would lose their digits."""
    model = make_pipeline(
        StandardScaler(), PolynomialFeatures(include_bias=False), LinearRegression()
    )
    varied = {"param_name": "polynomialfeatures__degree", "param_range": range(1, 11)}
    scores = validation_curve(model, x[:, None], y, cv=folds, scoring=SCORE, **varied)[1]
    return np.sqrt(-scores.mean(axis=1))


def least_ridge_error(X, y, ridges, folds):
    search = RidgeCV(ridges, cv=folds, scoring=SCORE).fit(StandardScaler().fit_transform(X), y)
    return np.sqrt(-search.best_score_)


if __name__ == "__main__":
    import pandas

    x, y = pandas.read_csv(sys.argv[1]).to_numpy().T
    print(json.dumps(degrees(x, y, KFold(5, shuffle=True, random_state=0)).tolist()))
