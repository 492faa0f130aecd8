"""The Rasa component that tells the kind of a question: a linear SVM on the tuned encoder and n-grams."""

import os
import re
from collections.abc import Iterable, Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any, List

import joblib
import numpy as np
from rasa.engine.recipes.default_recipe import DefaultV1Recipe
from rasa.engine.storage.resource import Resource
from rasa.shared.nlu.training_data.message import Message
from rasa.shared.nlu.training_data.training_data import TrainingData
from scipy import sparse
from scipy.optimize import minimize_scalar
from scipy.special import log_softmax, softmax
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.svm import LinearSVC

from bot.encoder.lessons import is_held_out
from bot.encoder.masks import mask
from bot.encoder.running import encoder
from bot.nlu.component import Stored

ENCODER_WEIGHT = 1.5
# An operator's few examples have to be heard among our thousands.
OWN_WEIGHT = 20
RANKING_LENGTH = 5


def _without_figures(text: str) -> str:
    return re.sub(r"\d[\d,.]*", "0", text.lower())


@DefaultV1Recipe.register(DefaultV1Recipe.ComponentType.INTENT_CLASSIFIER, is_trainable=True)
class KindClassifier(Stored):
    def train(self, training_data: TrainingData) -> Resource:
        # Each example is learned as written too, since people name things that a decider does not have.
        rows = [
            (text, one.get("intent"), is_held_out(one.get("text")), bool(one.get("metadata", {}).get("example")))
            for one in sorted(training_data.intent_examples, key=lambda one: one.get("text"))
            for text in sorted({one.get("text"), mask(one.get("text"), one.get("entities") or [])})
        ]
        texts, intents, held_out, own = (np.array(column) for column in zip(*rows, strict=True))
        with self.writing() as folder, ThreadPoolExecutor(os.cpu_count()) as threads:
            self._ngrams = [
                TfidfVectorizer(
                    preprocessor=_without_figures,
                    ngram_range=(1, 2),
                    token_pattern=r"\w+|\?",
                    sublinear_tf=True,
                    min_df=2,
                ).fit(texts),
                TfidfVectorizer(
                    preprocessor=_without_figures, analyzer="char_wb", ngram_range=(3, 4), sublinear_tf=True, min_df=3
                ).fit(texts),
            ]
            features = self._features(texts, list(threads.map(encoder("kinds").sense, texts.tolist())))
            model = LinearSVC(C=0.1, tol=1e-2, random_state=0)
            model.fit(features[~held_out], intents[~held_out])
            scale = _calibration(model, features[held_out], intents[held_out])
            model.fit(features, intents, np.where(own, OWN_WEIGHT, 1))
            learned = (self._ngrams, model.classes_.tolist(), scale * model.coef_.T.copy(), scale * model.intercept_)
            joblib.dump(learned, folder / "classifier.joblib")
        return self.resource

    def restore(self, folder: Path) -> None:
        self._ngrams, self._intents, self._weights, self._bias = joblib.load(folder / "classifier.joblib")

    def process(self, messages: List[Message]) -> List[Message]:
        for message in messages:
            hidden = [entity for entity in message.get("entities", []) if entity.get("hidden")]
            text = mask(message.get("text") or "", hidden)
            features = self._features([text], [encoder("kinds").sense(text)])
            logits = (features @ self._weights)[0] + self._bias
            # "I earn good money!" and "you approved me!" read as small talk, but they name this decider's things.
            names = [one for one in message.get("entities", []) if one["entity"] in ("feature", "outcome")]
            if any(one["sure"] if one["entity"] == "feature" else one["hidden"] for one in names):
                logits[self._intents.index("out_of_scope")] = -np.inf
            chances = softmax(logits)
            for group in self.config["alike"]:
                places = [self._intents.index(intent) for intent in group]
                likeliest, total = places[chances[places].argmax()], chances[places].sum()
                chances[places], chances[likeliest] = 0, total
            ranking = [
                {"name": self._intents[i], "confidence": float(chances[i])}
                for i in np.argsort(-chances)[:RANKING_LENGTH]
            ]
            message.set("intent", ranking[0], add_to_output=True)
            message.set("intent_ranking", ranking, add_to_output=True)
        return messages

    def _features(self, texts: Iterable[str], vectors: Sequence[Any]) -> Any:
        parts = [sparse.csr_matrix(ENCODER_WEIGHT * np.array(vectors)), *(one.transform(texts) for one in self._ngrams)]
        return sparse.hstack(parts, format="csr")


def _calibration(model: LinearSVC, features: Any, intents: Any) -> float:
    """The factor on the logits that makes confidence match accuracy on examples that the model has not seen."""
    logits = model.decision_function(features)
    right = (np.arange(len(intents)), np.searchsorted(model.classes_, intents))
    best = minimize_scalar(
        lambda scale: -log_softmax(scale * logits, axis=1)[right].mean(), bounds=(0.2, 20), method="bounded"
    )
    return float(best.x)
