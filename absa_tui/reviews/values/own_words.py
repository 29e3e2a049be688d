"""A review as a site shows it -> what the guest wrote."""

import re

from absa_tui.reviews.values.text import clean_text, needs_cleaning

_SPEAKER = "(?i:owner|management|manager|hotel|property|restaurant|host|business|company)"
_WHEN = r"(?:\d+|an?) \w+ ago|on \w+ \d"
# A guest's own "no response from the owner" has no capital, and no colon or date after it.
_REPLY = re.compile(
    rf"(?:Re(?:sponse|ply) (?:from|by) (?:the )?{_SPEAKER}|(?<![Tt]he )(?=[A-Z]){_SPEAKER} "
    rf"(?i:response|reply)|^(?=[A-Z]){_SPEAKER}(?:['’]s (?i:response|reply)| (?:replied|responded))"
    rf"|^Re(?:sponse|ply) from [A-Z][^\n.!?:]{{1,80}}) *(?::|$|\(?(?:{_WHEN}))|"
    r"Response from the owner(?= *[A-Z])|Antwort (?:vom Inhaber|des Inhabers)|"
    r"R(?:espuesta del|éponse du|isposta del|esposta do) propr?i[eé]t",
    re.MULTILINE,
)
# Some scrapers give a reply a row of its own. A guest thanks the hotel for other things.
_LETTER = re.compile(
    r"(?is)dear .{1,200}?\bthank(s| you)( \w+){0,2} for (choosing|staying|sharing your|"
    r"taking (the )?time to (review|write|share)|(your|the) (\w+ )?(review|feedback))"
)
_REPLY_MARKS = ("espon", "epl", "Inhaber", "ta del prop", "ta do prop", "du prop")
_TRANSLATED, _ORIGINAL = "(Translated by Google)", "(Original)"
_ENGLISH = re.compile(r"(?i)\b(the|and|were|with|very|good|great|not|but|this|nice|food|place)\b")

# The headline that a booking site derives from the score, where the guest gave none.
AUTOMATIC_TITLE = re.compile(
    r"(?i)exceptional|superb|wonderful|fabulous|(very )?(good|poor)|pleasant|passable|okay|fair|"
    r"disappointing|bad|exce[pc]cional|fantástico|fabuloso|(muy )?(bien|mal)|agradable|aceptable|"
    r"decepcionante|exceptionnel|fabuleux|superbe|très bien|agréable|décevant|médiocre|"
    r"außergewöhnlich|hervorragend|fabelhaft|(sehr )?(gut|schlecht)|ansprechend|enttäuschend|"
    r"eccezionale|eccellente|favoloso|ottimo|buono|carino|deludente|soberbo|(muito )?bom|agradável"
)

_SUBJECT = (
    r"[A-Z][a-z]+(?: [a-z]+){0,2}|[A-Z]{3,}|(?<=[\n|]) ?[A-Z][a-z]+ [A-Z][a-z]+|(?<![\w'’])[a-z]+"
)
_SCORE = re.compile(
    rf"({_SUBJECT}) ?: ?(\d\d?(?:[.,]\d)?)(?: ?/ ?(5|10)|(?=\s*(?:[|,;]\s|[A-Z|\n]|$)))(?![\d/])"
)
_SCORE_LIST = re.compile(rf"(?:{_SCORE.pattern}[\s|,;]*){{2,}}$")
_SCORE_MARK = re.compile(r":(?<=[A-Za-z ]:) ?\d")  # not a time of day


def own_words(text: str) -> str:
    """Without markup and escapes, the owner's reply, and one half of a translated review."""
    if needs_cleaning(text):
        text = clean_text(text)
    if text.startswith("Dear ") and _LETTER.match(text):
        return ""
    if any(mark in text for mark in _REPLY_MARKS) and (reply := _REPLY.search(text)):
        text = text[: reply.start()].rstrip()
    if text.endswith(("ead more", "More")):  # the button that unfolds a review
        text = re.sub(r"\s*Read more$|(?<=\S)More$|(?<=…) More$", "", text)
    if _TRANSLATED in text:
        before, _, after = text.partition(_TRANSLATED)
        translation, _, original = after.partition(_ORIGINAL)
        # An English review is translated too, for an owner who reads another language.
        halves = filter(None, (translation.strip(), (original or before).strip()))
        text = max(halves, key=lambda half: len(_ENGLISH.findall(half)), default="")
    return text


def split_scores(text: str) -> tuple[str, dict[str, float]]:
    """The text without a closing "Food: 5 | Service: 1", and the scores in it by subject, on 1-5.

    A review that holds nothing else keeps them as its text.
    """
    if ":" not in text or not _SCORE_MARK.search(text):
        return text, {}
    found = _SCORE.findall(text)
    if len(found) < 2 and not any(best for *_, best in found):  # a lone "Guests: 2" rates nothing
        return text, {}
    numbers = [float(number.replace(",", ".")) for _, number, _ in found]
    unstated = 10 if max(numbers) > 5 else 5
    scores = {
        subject: max(5 * number / int(best or unstated), 1)
        for (subject, _, best), number in zip(found, numbers, strict=True)
        if number <= int(best or unstated)
    }
    closing = _SCORE_LIST.search(text, max(len(text) - 400, 0))
    rest = text[: closing.start()].rstrip() if closing else text
    return rest or text, scores
