"""From what the tutor said about an object to the lesson that is stored."""

from collections.abc import Sequence
from dataclasses import replace

from colour_learner.errors import Refusal
from colour_learner.values import Label, Lesson
from dialogue_manager.acts import Act, ActType
from dialogue_manager.conversation.checks import check_for
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.reply import Heard, Reply
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.language import lexicon
from dialogue_manager.language.generation import Line
from dialogue_manager.language.things import name_thing

TEACHING = (ActType.INFORM, ActType.CLARIFY, ActType.ACK, ActType.REJECT)
_MOST_UNPLACED = 2


class Teaching:
    def __init__(self, robot: DialogueContext, topic: Topic, heard: Heard, reply: Reply) -> None:
        self._robot, self._topic, self._heard, self._reply = robot, topic, heard, reply
        self._floor = heard.floor
        self._labels: list[Label] = []

    def take(self, acts: Sequence[Act]) -> None:
        """Each act is one of `TEACHING`."""
        acts = [self._placed_by_ear(act) for act in acts]
        acts = [act for act in acts if not self._only_describes(act, acts)]
        informed = {act.attribute for act in acts if act.act == ActType.INFORM}
        for act in acts:
            if act.attribute and act.word and self._can_learn(act.attribute):
                self._take(act.act, Label(act.attribute, act.word), act.attribute in informed)
        unplaced = (a.word for a in acts if a.act == ActType.INFORM and a.word and not a.attribute)
        self._reply.unplaced = tuple(unplaced)[-_MOST_UNPLACED:]
        if Act(ActType.REJECT) in acts and len(acts) == 1 and len(self._floor.proposed) > 1:
            self._topic.not_both = self._floor.proposed
        self._hold_back_denials()
        self._deduce_denial()
        if self._labels:
            self._store(echo=any(act.act in (ActType.INFORM, ActType.CLARIFY) for act in acts))
        elif self._heard.faint and not informed and self._floor.acts:
            self._reply.say(Line("repeat"))

    def _only_describes(self, act: Act, acts: Sequence[Act]) -> bool:
        """After "this is an apple", "it's round" and "it's a fruit" leave it an apple."""
        name = self._topic.told.get(lexicon.SHAPE)
        if not name or (act.act, act.attribute) != ("inform", lexicon.SHAPE):
            return False
        insists = self._heard.meaning.defined or any(other.act == ActType.REJECT for other in acts)
        return lexicon.is_vague(act.word or "") and not (insists or lexicon.is_vague(name))

    def _placed_by_ear(self, act: Act) -> Act:
        if act.act != ActType.INFORM or act.attribute or not act.word:
            return act
        known = self._robot.glossary.find(self._heard.utterance.sounds_like.get(act.word, ""))
        return replace(act, attribute=known.attribute) if known else act

    def _can_learn(self, attribute: str) -> bool:
        if attribute not in self._topic.beliefs:
            self._reply.decline(*self._robot.excuse(attribute))
        return attribute in self._topic.beliefs

    def _take(self, act: str, label: Label, replaced: bool) -> None:
        attribute, word = label.attribute, label.word
        self._topic.discussed.add(attribute)
        check = self._floor.checks.get(attribute)
        checked = check if check and check.question.word == word else None
        proposed = self._floor.proposed.get(attribute) == word
        placed = word in self._floor.unplaced
        if act == ActType.INFORM or (
            act == ActType.CLARIFY and (placed or word in self._heard.meaning.doubtful)
        ):
            if doubt := check_for(label, self._heard, self._topic, self._robot.glossary):
                self._reply.checks[attribute] = doubt
            else:
                self._labels += (*(checked.if_yes if checked else ()), label)
        elif self._heard.faint:
            return
        elif act != ActType.REJECT:
            # An "okay" to a remark that nobody asked for is only politeness.
            unasked = any(said.act == ActType.DESCRIBE for said in self._floor.acts)
            if proposed and (self._heard.meaning.firm or not unasked):
                self._labels += (*(checked.if_yes if checked else ()), label)
        elif checked:
            # "Did you mean green?" "No." That says nothing about whether it is green.
            if checked.if_no and not replaced:
                self._labels.append(Label(attribute, checked.if_no))
        elif word not in self._heard.meaning.doubtful and self._robot.glossary.find(
            word, attribute
        ):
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
        robot, topic, reply = self._robot, self._topic, self._reply
        labels = tuple(dict.fromkeys(self._labels))
        words = {label.attribute: label.word for label in labels if label.applies}
        new = [Label(*told) for told in words.items() if not robot.glossary.find(told[1], told[0])]
        news = tuple(
            label
            for label in labels
            if not label.applies or label in new or topic.told.get(label.attribute) != label.word
        )
        try:
            if news:
                self._teach(news)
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

    def _teach(self, labels: tuple[Label, ...]) -> None:
        robot, topic, heard = self._robot, self._topic, self._heard
        view = topic.view_at(heard.onset)
        replaced = {label.attribute for label in labels if label.applies}
        for told, earlier in list(topic.taught_on.items()):
            denial = replace(told, applies=False)
            corrected = denial in labels or (told.attribute in replaced and told not in labels)
            if corrected and earlier.id != view.id:  # Its look has been renewed since.
                lesson = Lesson(
                    heard.id_for(earlier.id, told), earlier, (denial,), heard.utterance.tutor
                )
                robot.knowledge.teach(lesson)
                del topic.taught_on[told]
        lesson = Lesson(heard.id_for(topic.id), view, labels, heard.utterance.tutor)
        topic.beliefs = robot.taught(robot.knowledge.teach(lesson), topic.view)
        topic.taught_on |= {label: view for label in labels if label.applies}
        self._reply.changed_memory = True

    def _note(self, label: Label) -> None:
        topic, attribute = self._topic, label.attribute
        guessed = topic.first_guesses.get(attribute) == label.word
        if label.applies:
            topic.denied.discard(label)
            topic.told[attribute] = label.word
        else:
            if label.word in (self._floor.stated.get(attribute), self._floor.told.get(attribute)):
                self._reply.struck.add(attribute)
            topic.deny(attribute, label.word)
        if attribute not in topic.marked and (label.applies or guessed):
            topic.marked.add(attribute)
            self._reply.guessed_right[attribute] = right = guessed and label.applies
            self._robot.policy.observe(attribute, right)
