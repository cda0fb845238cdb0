"""From what the tutor said about an object to the lesson that is stored."""

from collections.abc import Sequence
from dataclasses import replace

from colour_learner.errors import Refusal
from colour_learner.values import Label, Lesson
from dialogue_manager.acts import Act
from dialogue_manager.conversation.checks import check_for
from dialogue_manager.conversation.mind import Mind
from dialogue_manager.conversation.reply import Heard, Reply
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.language import lexicon
from dialogue_manager.language.generation import Line
from dialogue_manager.language.things import name_thing

TEACHING = ("inform", "clarify", "ack", "reject")
_MOST_UNPLACED = 2


class Teaching:
    def __init__(self, mind: Mind, topic: Topic, heard: Heard, reply: Reply) -> None:
        self._mind, self._topic, self._heard, self._reply = mind, topic, heard, reply
        self._floor = heard.floor
        self._labels: list[Label] = []

    def take(self, acts: Sequence[Act]) -> None:
        """Each act is one of `TEACHING`."""
        acts = [self._placed_by_ear(act) for act in acts]
        acts = [act for act in acts if not self._only_describes(act, acts)]
        informed = {act.attribute for act in acts if act.act == "inform"}
        for act in acts:
            if act.attribute and act.word and self._can_learn(act.attribute):
                self._take(act.act, Label(act.attribute, act.word), act.attribute in informed)
        unplaced = (a.word for a in acts if a.act == "inform" and a.word and not a.attribute)
        self._reply.unplaced = tuple(unplaced)[-_MOST_UNPLACED:]
        if Act("reject") in acts and len(acts) == 1 and len(self._floor.proposed) > 1:
            self._topic.not_both = self._floor.proposed
        self._hold_back_denials()
        self._deduce_denial()
        if self._labels:
            self._store(echo=any(act.act in ("inform", "clarify") for act in acts))
        elif self._heard.faint and not informed and self._floor.acts:
            self._reply.say(Line("repeat"))

    def _only_describes(self, act: Act, acts: Sequence[Act]) -> bool:
        """After "this is an apple", "it's round" and "it's a fruit" leave it an apple."""
        name = self._topic.told.get(lexicon.SHAPE)
        if not name or (act.act, act.attribute) != ("inform", lexicon.SHAPE):
            return False
        insists = self._heard.meaning.defined or any(other.act == "reject" for other in acts)
        return lexicon.is_vague(act.word or "") and not (insists or lexicon.is_vague(name))

    def _placed_by_ear(self, act: Act) -> Act:
        if act.act != "inform" or act.attribute or not act.word:
            return act
        known = self._mind.glossary.find(self._heard.utterance.sounds_like.get(act.word, ""))
        return replace(act, attribute=known.attribute) if known else act

    def _can_learn(self, attribute: str) -> bool:
        if attribute not in self._topic.beliefs:
            self._reply.decline(*self._mind.excuse(attribute))
        return attribute in self._topic.beliefs

    def _take(self, act: str, label: Label, replaced: bool) -> None:
        attribute, word = label.attribute, label.word
        self._topic.discussed.add(attribute)
        check = self._floor.checks.get(attribute)
        checked = check if check and check.question.word == word else None
        proposed = self._floor.proposed.get(attribute) == word
        placed = word in self._floor.unplaced
        if act == "inform" or (
            act == "clarify" and (placed or word in self._heard.meaning.doubtful)
        ):
            if doubt := check_for(label, self._heard, self._topic, self._mind.glossary):
                self._reply.checks[attribute] = doubt
            else:
                self._labels += (*(checked.if_yes if checked else ()), label)
        elif self._heard.faint:
            return
        elif act != "reject":
            # An "okay" to a remark that nobody asked for is only politeness.
            unasked = any(said.act == "describe" for said in self._floor.acts)
            if proposed and (self._heard.meaning.firm or not unasked):
                self._labels += (*(checked.if_yes if checked else ()), label)
        elif checked:
            # "Did you mean green?" "No." That says nothing about whether it is green.
            if checked.if_no and not replaced:
                self._labels.append(Label(attribute, checked.if_no))
        elif word not in self._heard.meaning.doubtful and self._mind.glossary.find(word, attribute):
            self._labels.append(replace(label, applies=False))

    def _hold_back_denials(self) -> None:
        """In "no, it's blue", the no waits for any check of "blue" against firm knowledge."""
        for attribute, check in self._reply.checks.items():
            if check.question.phrase == "check_surprise":
                held = tuple(label for label in self._labels if label.attribute == attribute)
                self._labels = [label for label in self._labels if label not in held]
                self._reply.checks[attribute] = replace(check, if_yes=held)

    def _deduce_denial(self) -> None:
        """After a no to "a red cube?", a yes to "red?" rules out the cube."""
        pair = [Label(*guess) for guess in self._topic.not_both.items()]
        left = [label for label in pair if label not in self._labels]
        if self._labels:
            self._topic.not_both = {}
        if len(left) == 1 and all(label.attribute != left[0].attribute for label in self._labels):
            self._labels.append(replace(left[0], applies=False))

    def _store(self, echo: bool) -> None:
        mind, topic, reply = self._mind, self._topic, self._reply
        labels = tuple(dict.fromkeys(self._labels))
        words = {label.attribute: label.word for label in labels if label.applies}
        new = [Label(*told) for told in words.items() if not mind.glossary.find(told[1], told[0])]
        news = tuple(
            label
            for label in labels
            if not label.applies or label in new or topic.told.get(label.attribute) != label.word
        )
        try:
            if news:
                view = topic.view_at(self._heard.onset)
                lesson = Lesson(
                    self._heard.id_for(topic.id), view, news, self._heard.utterance.tutor
                )
                topic.beliefs = mind.taught(mind.knowledge.teach(lesson), topic.view)
                mind.recent.note_labels(news)
        except Refusal as refusal:
            reply.refuse("not_stored", refusal)
            return
        for label in labels:
            self._note(label)
        reply.told = words
        if new:
            topic.new_word = min(new, key=lambda label: lexicon.is_english(label.word))
        if new and self._heard.utterance.spoken:
            reply.say(Line("learned_by_ear", detail=name_thing(words)))
        elif words and (echo or new):
            reply.say(Line("learned", detail=name_thing(words)))
        else:
            reply.say(Line("confirmed" if words else "ack"))

    def _note(self, label: Label) -> None:
        topic, attribute = self._topic, label.attribute
        if not label.applies:
            topic.deny(attribute, label.word)
            return
        topic.denied.discard(label)
        topic.told[attribute] = label.word
        if attribute not in topic.marked:
            topic.marked.add(attribute)
            right = topic.first_guesses.get(attribute) == label.word
            self._reply.guessed_right[attribute] = right
            self._mind.policy.observe(attribute, right)
