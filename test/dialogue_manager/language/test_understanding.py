"""Tables of what a tutor may say, and the acts in it."""

import pytest

from colour_learner.errors import Refusal
from colour_learner.values import Label
from dialogue_manager.language.spelling import normalise_word
from dialogue_manager.language.understanding import LONGEST_TURN, understand
from support.talking import brief, context

RED_CUBE = "inform colour red; inform shape cube"


def cases(table, **situation):
    rows = (line.strip().split(" -> ") for line in table.strip().splitlines())
    return [pytest.param(situation, text, acts, id=text) for text, acts in rows]


TELLING = cases(f"""
    this is a red cube -> {RED_CUBE}
    It\u2019s a RED Cube! -> {RED_CUBE}
    \u201cIt's a red cube\u201d -> {RED_CUBE}
    its a red cube -> {RED_CUBE}
    red cube -> {RED_CUBE}
    so here we have a small, shiny, red cube -> {RED_CUBE}
    look, a red cube -> {RED_CUBE}
    i'm looking at a red cube -> {RED_CUBE}
    we are now looking at a red cube -> {RED_CUBE}
    in front of me is a red cube -> {RED_CUBE}
    let me show you a red cube -> {RED_CUBE}
    i'm holding a red cube -> {RED_CUBE}
    what you're looking at is a red cube -> {RED_CUBE}
    as you can see this one is a red cube -> {RED_CUBE}
    the colour is red and the shape is a cube -> {RED_CUBE}
    the color is red the shape is cube -> {RED_CUBE}
    colour: red, shape: cube -> {RED_CUBE}
    colour red shape cube -> {RED_CUBE}
    it's red and it's a cube -> {RED_CUBE}
    it is red and a cube -> {RED_CUBE}
    it's red in colour and cube-shaped -> {RED_CUBE}
    a red-coloured cube -> {RED_CUBE}
    these are red cubes -> {RED_CUBE}
    we call this a red cube -> {RED_CUBE}
    this is a red cube with a blue sticker on it -> {RED_CUBE}; inform colour blue
    a red cube sitting on a green table -> {RED_CUBE}
    let's call this a red cube -> {RED_CUBE}
    in this picture there is a red cube -> {RED_CUBE}
    what is this? it's a red cube -> {RED_CUBE}
    two red cubes -> {RED_CUBE}
    a cube in red -> inform shape cube; inform colour red
    a cube which is red -> inform shape cube; inform colour red
    a red pair of scissors -> inform colour red; inform shape scissors
    it's coloured red -> inform colour red
    looks red to me -> inform colour red
    it's wakaki. the colour is sako -> inform shape wakaki; inform colour sako
    the cube is red -> inform shape cube; inform colour red
    it's a cube that is red -> inform shape cube; inform colour red
    it's a cube and its colour is red -> inform shape cube; inform colour red
    the colour of this cube is red -> inform shape cube; inform colour red
    a picture of a ripe banana -> inform shape banana
    this is a green cylinder -> inform colour green; inform shape cylinder
    this is a dark bluish gray brick -> inform colour dark bluish gray; inform shape brick
    a light blue coffee mug -> inform colour light blue; inform shape coffee mug
    this is a light bulb -> inform shape light bulb
    this is an orange -> inform shape orange
    this is orange -> inform colour orange
    an orange ball -> inform colour orange; inform shape ball
    a yellow lemon -> inform colour yellow; inform shape lemon
    a green olive -> inform colour green; inform shape olive
    a yellow rubber duck -> inform colour yellow; inform shape rubber duck
    a red-and-white mug -> inform colour red; inform colour white; inform shape mug
    it's lemon yellow -> inform colour lemon yellow
    a black and white football -> inform colour black; inform colour white; inform shape football
    these are a pair of pliers -> inform shape pliers
    it's a bottle of shampoo -> inform shape bottle of shampoo
    this is a can -> inform shape can
    a red can -> inform colour red; inform shape can
    the harmonica is red -> inform shape harmonica; inform colour red
    a shiny, red-coloured harmonica -> inform colour red; inform shape harmonica
    this is a fruit called a guava -> inform shape guava
    this is a pear, which is a fruit -> inform shape pear
    this is a harmonica -> inform shape harmonica
    it's sort of teal -> inform colour teal
    it's a shade of teal -> inform colour teal
    i'd say it's maroon -> inform colour maroon
    it's round -> inform shape round
    this is a sako cube -> inform colour sako; inform shape cube
    this is a red burchak -> inform colour red; inform shape burchak
    this is a burchak -> inform shape burchak
    this is a sako one -> inform colour sako
    this is sako -> inform sako
    en ... a aylana suzili. -> inform aylana; inform suzili
    a sako dax. sako is the colour -> inform colour sako; inform shape dax; clarify colour sako
    sako, that's the colour -> inform colour sako
    light blue is the colour. -> inform colour light blue
    this colour is called sako -> inform colour sako
    the colour is marro\u0301n -> inform colour marr\u00f3n
    the colour is \u8d64 -> inform colour \u8d64
    the colour is \u0932\u093e\u0932 -> inform colour \u0932\u093e\u0932
    the colour is medium nougat. -> inform colour medium nougat
    the colour is very light gray. -> inform colour very light gray
    the colour is glow in dark white. -> inform colour glow in dark white
    the shape is green pepper. -> inform shape green pepper
    the shape is can. -> inform shape can
    the shape is letter a. -> inform shape letter a
    a red back scratcher -> inform colour red; inform shape back scratcher
    the shape is house. -> inform shape house
    the shape is right triangle. -> inform shape right triangle
    the shape is t-shirt. -> inform shape t-shirt
    the shape is "jack in the box" -> inform shape jack in the box
    the colour is off white. -> inform colour off white
    the colour is light. -> inform colour light
    the colour is <b>x</b> -> inform colour <b>x</b>
    the colour is =1+1. the shape is cube. -> inform colour =1+1; inform shape cube
    the colour is <img src=x onerror=alert(1)> -> inform colour <img src=x onerror=alert(1)>
    the colour is x'); drop table labels;-- -> inform colour x'); drop table labels;--
    the colour is s a k o -> inform colour sako
    it's red \U0001f600 -> inform colour red
    the thing in my hand is a screwdriver -> inform shape screwdriver
    the object in the picture is a red cube -> {RED_CUBE}
    a close up of a red cube -> {RED_CUBE}
    the colour and shape are red and cube -> {RED_CUBE}
    and the shape we call burchak -> inform shape burchak
    as for the colour, it's sako -> focus colour; inform colour sako
    it is sako. and the shape? -> inform colour sako; ask shape
    the colour is sako lol -> inform colour sako
    the colour is red with white spots. -> inform colour red; inform colour white
    the shape is cube for sure. -> inform shape cube
    dark red maybe -> inform colour dark red
    this jar has a brown lid -> inform shape jar; inform colour brown
    this is an apple of red colour -> inform shape apple; inform colour red
    red, white and blue -> inform colour red; inform colour white; inform colour blue
    a jar of orange coloured jam -> inform shape jar
    a bag of chips used for snacking -> inform shape bag of chips
    a box that probably contains food -> inform shape box
    this is the letter x -> inform shape letter x
    a cutting board -> inform shape cutting board
    a red drinking straw -> inform colour red; inform shape drinking straw
    a safety pin -> inform shape safety pin
    a juicy apple -> inform shape apple
    a 9 volt battery -> inform shape 9 volt battery
    a red one way sign -> inform colour red; inform shape one way sign
    a red no parking sign -> inform colour red; inform shape no parking sign
    a flat silver dry battery -> inform colour flat silver; inform shape dry battery
    This is an apple. It is round and red. -> inform shape apple; inform colour red
    It is round. It is an apple. -> inform shape apple
    a lime, a citrus fruit -> inform shape lime
    it's a banana, sorry, a toy -> inform shape toy
    This is a pen. The nib is gold. -> inform shape pen
    this is an eraser. it erases pencil. -> inform shape eraser
""")

DISFLUENT = cases(f"""
    um it's uh a red erm cube -> {RED_CUBE}
    it's a it's a red red cube -> {RED_CUBE}
    it's a re- red cu... cube -> {RED_CUBE}
    a r-r-red cube -> {RED_CUBE}
    it's a gr... red cube -> {RED_CUBE}
    A green... no wait, red cube. -> {RED_CUBE}
    a green no wait red cube -> {RED_CUBE}
    a red ball, sorry, cube -> {RED_CUBE}
    a green ball i mean a red cube -> {RED_CUBE}
    it's a blue cube, no, red -> inform shape cube; inform colour red
    It's blue. No, it's red. -> inform colour red
    it's blue or rather red -> inform colour red
    it's blue, scratch that, red -> inform colour red
    it's blue, wait, red -> inform colour red
    it's blue, um, red -> inform colour red
    it's light, um, blue -> inform colour light blue
    the colour, er, is, uh, red -> inform colour red
    the colour is sako, sorry, suzuli -> inform colour suzuli
    the colour is cube, sorry, the shape is cube -> inform shape cube
    the shape is ball, i mean orange -> inform shape orange
    the shape is cup, sorry, large clamp -> inform shape large clamp
    red, sorry, blue is its colour -> inform colour blue
    a suzuli ... wait no ... sako wakaki -> inform sako; inform wakaki
    it's red, sorry -> inform colour red
    it's red, no wait -> wait
    it's a... -> focus
    the colour is -> focus colour
    it's light -> focus
    um -> listen
""")

DENYING = cases("""
    it's not red -> reject colour red
    it isn't red, it's blue -> reject colour red; inform colour blue
    its not red its blue -> reject colour red; inform colour blue
    not red but blue -> reject colour red; inform colour blue
    blue, not red -> inform colour blue; reject colour red
    it's blue rather than red -> inform colour blue; reject colour red
    it's a ball instead of a cube -> inform shape ball; reject shape cube
    i don't think it's red -> reject colour red
    it's hardly red -> reject colour red
    it's no longer red -> reject colour red
    i wouldn't call it red -> reject colour red
    it's neither red nor blue -> reject colour red; reject colour blue
    this is no cube -> reject shape cube
    the colour is not sako -> reject colour sako
    that is definitely not a cube -> reject shape cube
    the cube is not red -> reject colour red
    no, it's blue -> reject; inform colour blue
""")

ASKING = cases("""
    what is this? -> ask
    whats this -> ask
    what is this object called? -> ask
    do you know this object? -> ask
    can you tell me what this is -> ask
    how about this one? -> ask
    what colour is it -> ask colour
    What color is this one? -> ask colour
    and the shape? -> ask shape
    do you know what shape this is -> ask shape
    what colour is the cube -> ask colour
    is it red or blue? -> ask colour
    is it red? -> polar colour red
    is this a red cube -> polar colour red; polar shape cube
    is this red, yes or no -> polar colour red
    is the colour sako -> polar colour sako
    it's red, isn't it -> polar colour red
    red? -> polar colour red
    it's red. got it? -> inform colour red; check
    say that again -> repeat
    try again -> retry
    do you need help? -> help
    let's talk about the shape -> focus shape
""")

REQUESTS = cases(
    """
    which one is red? -> find colour red
    where is the red cube -> find red cube
    the one on the left is blue -> focus the one on the left; inform colour blue
    the right one is a ball -> focus the right one; inform shape ball
    the cube on the right is blue -> focus the cube on the right; inform colour blue
    there's a blue ball on the left -> focus on the left; inform colour blue; inform shape ball
    what colour is the one in the middle -> focus the one in the middle; ask colour
    what words do you know? -> list_words
    which colours do you know -> list_words colour
    skip -> skip
    skip the colour -> skip colour
    next one please -> next
    I don't know -> do_not_know
    i don't know the shape. -> do_not_know shape
    no idea -> do_not_know
    maybe -> do_not_know
    i have no idea what this is -> do_not_know
    the colour is hard to say -> do_not_know colour
    an apple is a fruit -> kind_of shape apple fruit
    apples are fruit -> kind_of shape apple fruit
    apples are a kind of fruit -> kind_of shape apple fruit
    crimson is a red -> kind_of colour crimson red
    rojo is spanish for red -> same_as colour rojo red
    undo -> undo
    forget sako -> forget colour sako
    please forget the word sako -> forget colour sako
    forget everything -> forget_all
    crimson is a kind of red -> kind_of colour crimson red
    sako means red -> same_as colour sako red
    rename sako to saku -> rename colour sako saku
    merge sako into red -> merge colour sako red
    help -> help_request
    """,
    known="colour=red colour=sako shape=apple",
)

ONE_GUESS = cases(
    """
    yes -> ack colour red
    Yep, that's right! -> ack colour red
    yes it is -> ack colour red
    yesss -> ack colour red
    good job -> ack colour red
    okay -> ack colour red
    uh-huh -> ack colour red
    the colour is right. -> ack colour red
    red? yes -> ack colour red
    yes, red is for the colour. and shape? -> ack colour red; clarify colour red; ask shape
    no -> reject colour red
    not quite -> reject colour red
    absolutely not -> reject colour red
    i don't think that's right -> reject colour red
    the colour is almost right. -> reject colour red
    the colour is way off. -> reject colour red
    the colour is right tho -> ack colour red
    yes sir -> ack colour red
    yeap -> ack colour red
    no it isn't -> reject colour red
    red? no -> reject colour red
    yes, no wait, no -> reject colour red
    no, sorry, i mean yes -> ack colour red
    the colour is wrong. the colour is light blue. -> reject colour red; inform colour light blue
    no its blue -> reject colour red; inform colour blue
    no more like orange -> reject colour red; inform colour orange
    no blue -> reject colour red; inform colour blue
    nope, sako -> reject colour red; inform colour sako
    yeah no it's blue -> reject colour red; inform colour blue
    close, but it's more of an orange colour -> inform colour orange
    no, it's not red, it's blue -> reject colour red; inform colour blue
    okay so this is a cube -> inform shape cube
    okay, wait a second -> wait
    no problem -> chat
    this is great -> chat
    """,
    proposed="colour=red",
)

TWO_GUESSES = cases(
    """
    yes -> ack colour red; ack shape cube
    no -> reject
    no it's not -> reject
    yes for colour no for shape -> ack colour red; reject shape cube
    wrong shape. it's aylana -> reject shape cube; inform shape aylana
    the shape is wrong aylana -> reject shape cube; inform shape aylana
    the colour is red not suzuli. -> inform colour red; reject suzuli
    yes and no -> ack colour red; reject shape cube
    both are wrong -> reject colour red; reject shape cube
    no, it's blue -> reject colour red; inform colour blue
    no, a red ball -> reject shape cube; inform colour red; inform shape ball
    yes but it's blue -> ack shape cube; inform colour blue
    the color is right, but the shape is not. -> ack colour red; reject shape cube
    the shape is correct, but the colour is wrong. -> ack shape cube; reject colour red
    right colour wrong shape -> ack colour red; reject shape cube
    red yes, cube no -> inform colour red; ack colour red; reject shape cube
    no, the colour is wrong -> reject colour red
    it's red but not a cube -> inform colour red; reject shape cube
    """,
    proposed="colour=red shape=cube",
)

ANSWERS = [
    *cases(
        """
        sako -> inform colour sako
        it's sako -> inform colour sako
        mustard -> inform colour mustard
        trans light blue -> inform colour trans light blue
        a cube -> inform shape cube
        that's a suzili coffee mug -> inform colour suzili; inform shape coffee mug
        """,
        asked="colour",
    ),
    *cases("burchak -> inform shape burchak\norange -> inform shape orange", asked="shape"),
    *cases(
        """
        a burchak, burchak, sako burchak. -> inform colour sako; inform shape burchak
        a aylana sako -> inform shape aylana; inform colour sako
        it's gray -> inform colour grey
        it's a lightbulb -> inform shape light bulb
        it's a red -> inform shape red
        """,
        known="colour=sako colour=grey shape=light_bulb shape=red",
    ),
    *cases(
        """
        no, it's blue -> reject colour red; inform colour blue
        sorry, i meant blue -> reject colour red; inform colour blue
        no -> reject shape cube
        """,
        told="colour=red",
        proposed="shape=cube",
    ),
    *cases(
        """
        no, it's a shape. -> reject; clarify shape aylana; clarify colour suzili
        yes -> ack; clarify colour aylana; clarify shape suzili
        suzili is the colour. -> clarify colour suzili; clarify shape aylana
        """,
        unplaced=("aylana", "suzili"),
        placing="colour",
    ),
    *cases("no, a large clamp -> reject shape clamp; inform shape large clamp", told="shape=clamp"),
    *cases("cube -> inform shape cube\nsako -> inform shape sako", unfinished="it is a"),
    *cases("blue -> inform colour light blue", unfinished="it is light"),
    *cases(
        """
        S, A, K, O. -> rename colour psycho sako
        no, it's spelled S-A-K-O -> rename colour psycho sako
        c u b e -> inform shape cube
        """,
        told="colour=psycho",
        new_word=Label("colour", "psycho"),
    ),
    *cases("Blue? -> inform colour blue", asked="colour", spoken=True),
]

ALL = ("colour", "shape", "trait", "individual")
MORE_WORDS = [
    *cases(
        f"""
        a small, shiny, red cube -> {RED_CUBE}; inform trait shiny
        it's very heavy and smooth -> inform trait heavy; inform trait smooth
        it is made of metal -> inform trait metal
        a spoon made of stainless steel -> inform shape spoon; inform trait steel
        a glass jar -> inform shape jar; inform trait glass
        it's a glass -> inform shape glass
        a rubber duck -> inform shape rubber duck
        it's light -> inform trait light
        it's light... -> focus
        it's light blue -> inform colour light blue
        it's a shiny one -> inform trait shiny
        it is reusable -> inform trait reusable
        a mug with stripes -> inform shape mug; inform trait striped
        this pear is ripe -> inform shape pear; inform trait ripe
        a bag of crunchy snacks -> inform shape bag of snacks
        a cube with a blue ball next to it -> inform shape cube
        it's not striped -> reject trait striped
        is it made of wood? -> polar trait wood
        what is it made of? -> ask trait
        the trait is blick -> inform trait blick
        that is great -> chat
        that's remarkable -> chat
        it's big -> chat
        this is my red mug -> inform colour red; inform shape mug; inform individual my mug
        it's Ana's mug -> inform shape mug; inform individual ana's mug
        this is the lab's drill -> inform shape drill; inform individual the lab's drill
        it's my son's cup -> inform shape cup; inform individual my son's cup
        this is James' pen -> inform shape pen; inform individual james's pen
        a children's book -> inform shape children's book
        this is a mug called sako -> inform shape mug; inform individual sako
        this is a fruit called guava -> inform shape guava
        that is not my mug -> reject individual my mug
        whose is it? -> ask individual
        """,
        attributes=ALL,
    ),
    *cases(
        """
        it's called sako -> inform individual sako
        its name is sako -> inform individual sako
        it's called a beaker -> inform shape beaker
        it's mine -> inform individual my mug
        it belongs to Bob -> inform individual bob's mug
        """,
        attributes=ALL,
        noun="mug",
    ),
    *cases("it's called sako -> inform shape sako", attributes=ALL, asked="shape"),
    *cases(
        """
        yes, and also white -> ack colour red; inform colour white
        yes, with a blue lid -> ack colour red; inform colour blue
        no, it's white and red -> reject; inform colour white; inform colour red
        """,
        attributes=ALL,
        proposed="colour=red",
    ),
    *cases(
        "a red and white mug -> inform colour red and white; inform shape mug",
        known="colour=red_and_white",
    ),
    *cases("it is made of metal -> chat\na shiny mug -> inform shape mug"),
]

SMALL_TALK = """
    wait a second | this is fun | hello there | thanks | that's interesting | it's a long story
    my new car is red | the sky is blue | red is my favourite colour | i like red | hmm let me think
    if it's red then tell me | he said it was green | the lid is blue | it's red or blue
    this is a test | that's a good question | it's raining | it's late | this is ridiculous
    you are doing great | one moment please | that's a shame | it's my turn | i need a coffee
    the colour is hard to see | the colour is nice | what a lovely day | this is so boring
    don't forget sako | it's time for lunch | that's the spirit | i have a meeting | good morning
    this is harder than i thought | it's a bit dark in here | the weather is nice | see you later
    roses are red | i'm feeling blue | this is taking a while | that was quick | it's a disaster
    let me get another one | the phone is ringing | hang on the camera is blurry | oh dear | lol
    it's a nice colour | that's a different shape | is anybody there | this is hard work | asdfgh
    i have a red car at home | the colour is the same as before | this is getting old | nice one
    my car is not red | the sky is not green | please pick up the red cube | put it in water
    put the red cube on the table | colorless green ideas sleep furiously | grab the blue one
    the kitchen is green | the ocean is blue | the weather is grey today
    bad robot | check this out | meh | no comment | thanks a bunch | it's unclear
    this laptop is slow | coffee is good for you | it's a piece of cake | holy cow | hahaha | ohh
    that's my phone ringing | humans eat snack food | it's a good size | the shape is tricky.
"""
GENERALITIES = """apples are red | apples are delicious | an apple is a treat | bob is an apple
    grass is red | red is good for apples | an apple is not a fruit | pears are a fruit"""
LABELS = """
    can | watch | light bulb | right angle | no parking sign | x | 7 | t-shirt | plus | well | a | i
    second | one way sign | left shoe | no entry | wait | next | other | none | all purpose flour
    pair of scissors | head of lettuce | do not enter sign | object 3 | type a | i beam | c clamp
    no. 2 pencil | st. bernard | wrong way sign | ball in cup | plug in | forget me not | ok sign
    thank you card | get well card | color chart | heart shaped box | l shape | drill bit | safe
"""


def items(text):
    return [item.strip() for line in text.strip().split("\n") for item in line.split("|")]


@pytest.mark.parametrize(
    ("situation", "text", "acts"),
    [
        *TELLING,
        *DISFLUENT,
        *DENYING,
        *ASKING,
        *REQUESTS,
        *ONE_GUESS,
        *TWO_GUESSES,
        *ANSWERS,
        *MORE_WORDS,
    ],
)
def test_acts(situation, text, acts):
    assert brief(understand(text, context(**situation)).acts) == acts


@pytest.mark.parametrize("asked", ["", "colour", "shape", "colour shape"])
def test_small_talk_has_no_words_in_it(asked):
    heard = {
        remark: understand(remark, context(asked=asked, attributes=ALL)).acts
        for remark in items(SMALL_TALK)
    }
    assert {remark: brief(a) for remark, a in heard.items() if any(act.word for act in a)} == {}


@pytest.mark.parametrize("text", items(GENERALITIES))
def test_other_general_statements_relate_no_words(text):
    acts = understand(text, context(known="colour=red shape=apple")).acts
    assert [act for act in acts if act.word] == []


@pytest.mark.parametrize("label", items(LABELS))
def test_any_label_is_taken_as_given_after_its_attribute(label):
    for known in ("", f"shape={label.replace(' ', '_')}"):
        text = f"the colour is {label}. the shape is wrong. the shape is {label}."
        assert brief(understand(text, context(known, proposed="shape=cube")).acts) == (
            f"inform colour {label}; reject shape cube; inform shape {label}"
        )


def test_a_taught_name_is_found_whatever_is_in_it():
    known = context(known="shape=jack_in_the_box")
    acts = understand("it's a red jack in the box", known).acts
    assert brief(acts) == "inform colour red; inform shape jack in the box"


@pytest.mark.parametrize("unit", ["kind of ", "more like ", "a picture of "])
def test_endless_hedging_is_parsed_in_one_way(unit):
    """Were each repeat open to two readings, this would never finish."""
    text = "it's " + "".join(f"{unit}{hedge} " for hedge in ["just", "very", "also"] * 15) + "red"
    assert brief(understand(text, context()).acts) == "inform colour red"


def test_a_word_has_one_stored_form():
    assert normalise_word(" Marro\u0301n\u00a0 D\u2019Or\n") == "marr\u00f3n d'or"


def test_a_turn_past_the_limit_is_refused():
    with pytest.raises(Refusal, match=f"at most {LONGEST_TURN} characters"):
        understand("red " * LONGEST_TURN, context())
