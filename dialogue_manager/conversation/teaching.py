"""Turn what the tutor said about an object into the lesson that is stored."""

from collections.abc import Sequence
from dataclasses import replace

from colour_learner.attributes import ATTRIBUTES, Count
from colour_learner.errors import Refusal
from colour_learner.values import Extent, Label, Lesson
from dialogue_manager.acts import Act, ActType
from dialogue_manager.conversation.checks import check_for
from dialogue_manager.conversation.dialogue_context import DialogueContext
from dialogue_manager.conversation.reply import ParsedUtterance, Reply
from dialogue_manager.conversation.topic import Topic
from dialogue_manager.language import lexicon
from dialogue_manager.language.generation import RobotLine
from dialogue_manager.language.object_names import name_labels

TEACHING = (ActType.INFORM, ActType.CLARIFY, ActType.ACK, ActType.REJECT)
_MOST_UNPLACED = 2
"""How many new words of unknown attribute the robot will ask about from one turn."""


class Teaching:
    """Collects the labels in one utterance about the topic, and stores them as one lesson."""

    def __init__(
        self, robot: DialogueContext, topic: Topic, heard: ParsedUtterance, reply: Reply
    ) -> None:
        self._robot, self._topic, self._heard, self._reply = robot, topic, heard, reply
        self._floor = heard.floor
        self._labels: list[Label] = []

    def take(self, acts: Sequence[Act]) -> None:
        """Store what the acts teach, except words that need a check. Each act is in `TEACHING`."""
        acts = [self._with_attribute_by_sound(act) for act in acts]
        acts = [act for act in acts if not self._only_describes(act, acts)]
        informed = {act.attribute for act in acts if act.act == ActType.INFORM}
        for act in acts:
            if act.attribute and act.word and self._can_learn(act.attribute):
                extent = self._heard.meaning.extents.get(act.word, Extent.MAIN)
                label = Label(
                    act.attribute,
                    act.word,
                    extent=extent if act.act == ActType.INFORM else Extent.MAIN,
                )
                self._add_label(act.act, label, act.attribute in informed)
        unplaced = (a.word for a in acts if a.act == ActType.INFORM and a.word and not a.attribute)
        self._reply.unplaced = tuple(unplaced)[-_MOST_UNPLACED:]
        if Act(ActType.REJECT) in acts and len(acts) == 1 and len(self._floor.proposed) > 1:
            self._topic.not_both = self._floor.proposed
        self._hold_back_denials()
        self._deduce_denial()
        if self._labels:
            self._store(echo=any(act.act in (ActType.INFORM, ActType.CLARIFY) for act in acts))
        elif self._heard.unclear and not informed and self._floor.acts:
            self._reply.say(RobotLine("repeat"))

    def _only_describes(self, act: Act, acts: Sequence[Act]) -> bool:
        """Tell whether a vague noun leaves the topic's name as it is.

        After "this is an apple", "it's round" and "it's a fruit" leave it an apple.
        """
        name = self._topic.told.get(lexicon.NOUN)
        if not name or (act.act, act.attribute) != ("inform", lexicon.NOUN):
            return False
        insists = self._heard.meaning.defined or any(other.act == ActType.REJECT for other in acts)
        return lexicon.is_vague(act.word or "") and not (insists or lexicon.is_vague(name))

    def _with_attribute_by_sound(self, act: Act) -> Act:
        """Give a new word the attribute of the known word that it sounds like."""
        if act.act != ActType.INFORM or act.attribute or not act.word:
            return act
        known = self._robot.glossary.find(self._heard.utterance.sounds_like.get(act.word, ""))
        return replace(act, attribute=known.attribute) if known else act

    def _can_learn(self, attribute: str) -> bool:
        if attribute not in self._topic.beliefs:
            self._reply.decline(*self._robot.why_unteachable(attribute))
        return attribute in self._topic.beliefs

    def _add_label(self, act: str, label: Label, replaced: bool) -> None:
        """Turn one act into labels, or into a check if its word is doubtful."""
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
                held = self._reply.checks.get(attribute)
                if held:  # One question checks all of its words.
                    self._reply.checks[attribute] = replace(held, if_yes=(*held.if_yes, label))
                else:
                    self._reply.checks[attribute] = replace(doubt, extent=label.extent)
            else:
                self._labels += checked.confirmed(label) if checked else (label,)
        elif self._heard.unclear:
            return
        elif act != ActType.REJECT:
            # An "okay" to a remark that nobody asked for is only politeness.
            unasked = any(said.act == ActType.DESCRIBE for said in self._floor.acts)
            if proposed and (self._heard.meaning.firm or not unasked):
                self._labels += checked.confirmed(label) if checked else (label,)
        elif checked:
            # "Did you mean green?" "No." That says nothing about whether it is green.
            if checked.if_no and not replaced:
                self._labels.append(Label(attribute, checked.if_no, extent=checked.extent))
        elif word not in self._heard.meaning.doubtful and self._robot.glossary.find(
            word, attribute
        ):
            self._labels.append(replace(label, applies=False))

    def _hold_back_denials(self) -> None:
        """Make the "no" of "no, it's blue" wait for the check of a surprising "blue"."""
        for attribute, check in self._reply.checks.items():
            if check.question.phrase == "check_surprise":
                held = tuple(label for label in self._labels if label.attribute == attribute)
                self._labels = [label for label in self._labels if label not in held]
                self._reply.checks[attribute] = replace(check, if_yes=(*held, *check.if_yes))

    def _deduce_denial(self) -> None:
        """Add the denial that follows when "a red cube?" got a no and "red?" gets a yes."""
        pair = [Label(*guess) for guess in self._topic.not_both.items()]
        left = [label for label in pair if label not in self._labels]
        if self._labels:
            self._topic.not_both = {}
        if len(left) == 1 and all(label.attribute != left[0].attribute for label in self._labels):
            self._labels.append(replace(left[0], applies=False))

    def _store(self, echo: bool) -> None:
        """Store the new labels and acknowledge them. With `echo`, the robot repeats the words."""
        robot, topic, reply = self._robot, self._topic, self._reply
        labels = self._with_the_main_colour(list(dict.fromkeys(self._labels)))
        given = [label for label in labels if label.applies]
        new = [label for label in given if not robot.glossary.find(label.word, label.attribute)]
        insists = any(act.act == ActType.REJECT for act in self._heard.meaning.acts)
        repeated = [
            label
            for label in given
            if label.word in topic.words(label.attribute)
            and label not in new
            and not (insists and len(topic.words(label.attribute)) > 1)
        ]
        unstored = [label for label in labels if label not in repeated]
        try:
            if unstored:
                self._teach(unstored, insists)
        except Refusal as refusal:
            reply.refuse("not_stored", refusal)
            return
        for label in labels:
            self._record(label)
        reply.told = {}
        for label in given:
            reply.told.setdefault(label.attribute, label.word)
        if new:
            topic.new_word = min(new, key=lambda label: lexicon.is_english(label.word))
        if new and self._heard.utterance.spoken:
            reply.say(RobotLine("learned_by_ear", detail=name_labels(given)))
        elif given and (echo or new):
            reply.say(RobotLine("learned", detail=name_labels(given)))
        else:
            reply.say(RobotLine("confirmed" if given else "ack"))
        named = [label for label in given if label.attribute == lexicon.INDIVIDUAL]
        if named and echo and not topic.still and topic is robot.attention.current:
            reply.say(RobotLine("more_sides"))
            reply.collect_views_for = named[0]

    def _with_the_main_colour(self, labels: list[Label]) -> list[Label]:
        """Add the robot's own colour where "it's also blue" answers "I see a red cube"."""
        colours = [label for label in labels if label.attribute == lexicon.COLOUR]
        offered = self._floor.proposed.get(lexicon.COLOUR)
        only_added = colours and all(
            each.applies and each.extent is Extent.ALSO for each in colours
        )
        if only_added and offered and lexicon.COLOUR not in self._topic.told:
            return [
                Label(lexicon.COLOUR, offered),
                *(each for each in labels if each.word != offered),
            ]
        return labels

    def _teach(self, labels: list[Label], correcting: bool) -> None:
        """Send the lesson, and deny on earlier views of the topic the words that it replaces."""
        robot, topic, heard = self._robot, self._topic, self._heard
        view, tutor = topic.view_at(heard.onset), heard.utterance.tutor
        said = {(label.attribute, label.word): label.applies for label in labels}
        replacing = {
            label.attribute
            for label in labels
            if label.applies and label.extent is Extent.MAIN
            if ATTRIBUTES[label.attribute].count is not Count.ANY
        }
        gone = []
        for old, views in topic.taught_on.items():
            verdict = said.get((old.attribute, old.word))
            # A new main colour keeps a part's colour, and added ones if it is the first.
            stays = old.extent is Extent.LESSER or (
                old.extent is Extent.ALSO and old.attribute not in topic.told
            )
            if verdict is None and old.attribute in replacing and stays:
                labels = [*labels, old]
            elif verdict is False or (verdict is None and old.attribute in replacing):
                gone.append(old)
                denial = (Label(old.attribute, old.word, applies=False),)
                if correcting and verdict is None:
                    labels = [*denial, *labels]
                for earlier in (each for each in views if each.id != view.id):
                    robot.knowledge.teach(
                        Lesson(heard.id_for(earlier.id, old), earlier, denial, tutor)
                    )
        lesson = Lesson(heard.id_for(topic.id), view, tuple(labels), tutor)
        topic.beliefs = robot.teachable(robot.knowledge.teach(lesson), topic.view)
        topic.taught_on = {old: views for old, views in topic.taught_on.items() if old not in gone}
        for label in (label for label in labels if label.applies):
            topic.taught_on[label] = (*topic.taught_on.get(label, ()), view)
        self._reply.changed_memory = True

    def _record(self, label: Label) -> None:
        """Record a label on the topic, and tell the policy whether its first guess was right."""
        topic, attribute = self._topic, label.attribute
        guessed = topic.first_guesses.get(attribute) == label.word
        if label.applies:
            topic.denied.discard(Label(attribute, label.word))
            if label.extent is not Extent.MAIN:
                return
            topic.told[attribute] = label.word
        else:
            if label.word in (self._floor.stated.get(attribute), self._floor.told.get(attribute)):
                self._reply.retracted.add(attribute)
            topic.deny(attribute, label.word)
        asked = ATTRIBUTES[attribute].asked or attribute in self._floor.guessed
        if asked and attribute not in topic.marked and (label.applies or guessed):
            topic.marked.add(attribute)
            self._reply.guessed_right[attribute] = right = guessed and label.applies
            self._robot.policy.observe(attribute, right)
