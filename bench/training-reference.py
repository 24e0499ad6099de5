"""Fits scikit-learn and LightGBM on the arrays that training.ts wrote, and prints their figures as JSON."""
import json
import sys
import time
import warnings

import numpy as np
from lightgbm import LGBMClassifier
from sklearn.ensemble import AdaBoostClassifier, RandomForestClassifier
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

warnings.simplefilter("ignore")
folder, seeds = sys.argv[1], int(sys.argv[2])
labels = np.fromfile(f"{folder}/labels", np.uint8)
values = np.fromfile(f"{folder}/values", np.float32).reshape(len(labels), -1)

LEARNERS = {
    "forest": lambda seed: RandomForestClassifier(random_state=seed),
    "boosting": lambda seed: LGBMClassifier(n_jobs=1, verbose=-1),
    "adaboost": lambda seed: AdaBoostClassifier(n_estimators=100, random_state=seed),
    "logistic": lambda seed: make_pipeline(StandardScaler(), LogisticRegression(max_iter=200)),
}


def measure(create, seed):
    train, test = (np.fromfile(f"{folder}/{part}-{seed}", np.int32) for part in ("train", "test"))
    rows = values[train]
    start = time.process_time()
    model = create(seed).fit(rows, labels[train])
    seconds = time.process_time() - start
    return {"seconds": seconds, "accuracy": model.score(values[test], labels[test])}


print(json.dumps({name: [measure(create, seed) for seed in range(seeds)] for name, create in LEARNERS.items()}))
