"""What the two tuned encoders learn. One encoder for both did worse at each, in the same time."""

import random
from typing import Any

import numpy as np
import tensorflow as tf

from bot.encoder.fitting import Group, Head, Task, cross_entropy
from bot.encoder.lessons import Lesson, is_held_out, varied
from bot.encoder.running import ROLES, Encoder, Tokens

# Marked what-ifs are many, and all of them would make every statement look like one.
MARKED_SHARE = 0.3
CHANGE_PASSES = 2
SHARPNESS = 15
# Names this near in meaning, such as "salary" and "income", are not taught as each other's wrong answers.
SAME_MEANING = 0.6


def kinds(lessons: list[Lesson], size: int) -> Task:
    """The intent of a question: masked, and as written too, since people name things that a decider does not have."""
    chance, intents = random.Random(0), sorted({lesson.intent for lesson in lessons})
    kept = [one for one in lessons if not is_held_out(one.text) and (not one.changes or chance.random() < MARKED_SHARE)]
    head = Head(tf.zeros((size + 1, len(intents))), 5e-3)

    def targets(group: Group, length: int) -> list[Any]:
        shares = [(np.arange(length) < len(encoding)) / len(encoding) for _, encoding in group]
        return [np.array(shares, np.float32), np.array([intents.index(lesson.intent) for lesson, _ in group])]

    def loss(layers: list[Any], shares: Any, right: Any) -> Any:
        vectors = tf.reshape(layers[-1], (tf.shape(shares)[0], -1, size))
        return cross_entropy(head(tf.reduce_sum(vectors * shares[..., None], 1)), right, smoothing=0.05)

    both = [*kept, *(one.masked() for one in kept if one.masked().text != one.text)]
    return Task(both, rate=2e-4, dropout=0.1, heads={"intent": head}, targets=targets, loss=loss)


def changes(lessons: list[Lesson], size: int, inner: int, general: Encoder) -> Task:
    """Each word's role in a what-if; and for each change, the general encoder's vector of its feature and level."""
    chance, marked = random.Random(0), [lesson for lesson in lessons if lesson.changes]
    names = sorted({name for one in marked for mark in one.changes for name in (mark.feature, mark.level) if name})
    places = {None: -1} | {name: place for place, name in enumerate(names)}
    meanings = np.array([general.sense(name) for name in names])
    rivals = np.where((meanings @ meanings.T > SAME_MEANING) & ~np.eye(len(names), dtype=bool), -1e4, 0).astype("f")
    # Naming starts as the identity, as a word's vector already lies near that of what it stands for.
    heads = {name: Head(tf.eye(size + 1, size), 1e-3) for name in ("feature", "level")}
    heads["role"] = Head(tf.zeros((size + 1, len(ROLES))), 3e-3)

    def targets(group: Group, length: int) -> list[Any]:
        roles, spans, named = np.full((len(group), length), -1), [], []
        for row, (lesson, encoding) in enumerate(group):
            roles[row, : len(encoding)] = ROLES.index("aside")
            for mark in lesson.changes:
                (within,) = Tokens(None, None, *np.array(encoding.offsets).T).within(mark.start, mark.end).nonzero()
                roles[row, within] = ROLES.index(mark.role)
                spans.append(np.bincount(row * length + within, minlength=roles.size) / len(within))
                named.append((places[mark.feature], places[mark.level]))
        return [roles.ravel(), np.array(spans, np.float32), *np.array(named).T]

    def naming_loss(vectors: Any, right: Any) -> Any:
        nearness = tf.math.l2_normalize(vectors, -1) @ meanings.T
        distance = tf.reduce_sum(tf.one_hot(right, len(names)) * (1 - nearness))
        return distance + cross_entropy(SHARPNESS * nearness + tf.gather(rivals, tf.maximum(right, 0)), right) / 2

    def loss(layers: list[Any], roles: Any, spans: Any, features: Any, levels: Any) -> Any:
        vectors = spans @ layers[-1]
        naming = naming_loss(heads["feature"](vectors), features) + naming_loss(heads["level"](vectors), levels)
        return naming + cross_entropy(heads["role"](layers[inner]), roles)

    course = [varied(lesson, chance) for _ in range(CHANGE_PASSES) for lesson in marked]
    return Task(course, rate=4e-4, dropout=0, heads=heads, targets=targets, loss=loss)
