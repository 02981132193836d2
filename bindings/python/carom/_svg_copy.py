"""Copies what an SVG file draws into plain groups and shapes, which svgelements then styles and places.

By itself that library draws symbols and markers where they are defined, follows clones without a limit, and passes
over mistakes in silence. apps/web/src/drawing/copy.ts does the same for the browser.
"""

import itertools
import math
import re
from dataclasses import dataclass
from xml.etree import ElementTree
from xml.etree.ElementTree import Element, SubElement

import svgelements

from carom.errors import BadDataError, LimitError

MOST_ELEMENTS = 20_000
MOST_CHARACTERS = 40_000_000
MOST_DEPTH = 64
PIXELS = {"px": 1, "pt": 96 / 72, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}

_SVG = "{http://www.w3.org/2000/svg}"
_LABEL = "{http://www.inkscape.org/namespaces/inkscape}label"
_HREF = "{http://www.w3.org/1999/xlink}href"
_NUMBER = r"[+-]?(?:\d+(?:\.\d+)?|\.\d+)(?:[eE][+-]?\d+)?"
_LENGTH = re.compile(rf"\s*({_NUMBER})({'|'.join(PIXELS)}|%|)\s*")
_TRANSFORMS = re.compile(r"\s*(none\s*|((matrix|translate|scale|rotate|skew[XY])\s*\([-+\d\s.,eE]+\)[\s,]*)*)")
_HIDDEN = re.compile(r"(^|;)\s*display\s*:\s*none")
_STYLES = ("id", "class", "style", "display", "visibility", "color", "fill", "stroke", "stroke-width", "vector-effect")
_GROUPS = ("g", "a", "switch", "svg", "use")
_SHAPES = {
    "path": (),
    "polyline": (),
    "polygon": (),
    "line": ("x1", "y1", "x2", "y2"),
    "rect": ("x", "y", "width", "height", "rx", "ry"),
    "circle": ("cx", "cy", "r"),
    "ellipse": ("cx", "cy", "rx", "ry"),
}

Size = tuple[float, float]


@dataclass(frozen=True)
class Original:
    """What the copy of a shape leaves behind. The copy's attribute `original` is the index of this."""

    name: str
    description: str
    path_data: str | None


def _tag(element: Element) -> str:
    return element.tag.removeprefix(_SVG)


def _name(element: Element) -> str:
    return " ".join((element.get(_LABEL) or element.get("id") or "").split())[:60]


def _describe(element: Element) -> str:
    return f'the {_tag(element)} "{_name(element)}"' if _name(element) else f"an unnamed {_tag(element)}"


def _length(element: Element, key: str, viewport: Size, default: str = "0") -> float:
    text = element.get(key, default)
    match = _LENGTH.fullmatch(text)
    if not match or not math.isfinite(float(match[1])):
        raise BadDataError(f'{_describe(element)} has {key}="{text[:40]}", which is not a length')
    across, down = viewport
    whole = math.hypot(across, down) / math.sqrt(2) if key == "r" else across if re.search("x|width", key) else down
    return float(match[1]) * (whole / 100 if match[2] == "%" else PIXELS[match[2] or "px"])


def _view_box(element: Element) -> list[float] | None:
    if (text := element.get("viewBox")) is None:
        return None
    words = text.replace(",", " ").split()
    box = [float(word) for word in words if re.fullmatch(_NUMBER, word)]
    if len(words) != 4 or len(box) != 4 or min(box[2:]) <= 0 or not all(map(math.isfinite, box)):
        raise BadDataError(f'viewBox="{text[:40]}" must be four numbers: a corner, a width and a height')
    return box


def _page(root: Element) -> tuple[Size, str]:
    """Its size in pixels, and the unit in which the file states that."""
    stated = [_LENGTH.fullmatch(root.get(key, "")) for key in ("width", "height")]
    units = [match[2] or "px" for match in stated if match and match[2] != "%"]
    width, height = (float(m[1]) * PIXELS[m[2] or "px"] if m and m[2] != "%" else None for m in stated)
    if box := _view_box(root):
        width = width if width is not None else box[2] if height is None else height * box[2] / box[3]
        height = height if height is not None else width * box[3] / box[2]
    if width is None or height is None or not (0 < width < math.inf and 0 < height < math.inf):
        raise BadDataError("the page has no size: give the svg element a viewBox, or a width and a height")
    return (width, height), units[0] if units else "px"


def _fit_view_box(element: Element, size: Size) -> tuple[str, Size]:
    """The transform into a viewport of this size, and what percentages refer to inside it."""
    if (box := _view_box(element)) is None:
        return "", size
    aspect = element.get("preserveAspectRatio")
    return svgelements.Viewbox.viewbox_transform(0, 0, *size, *box, aspect), (box[2], box[3])


def _plain_rules(sheet: str) -> str:
    """Without comments, at-rules and loose text, which the library misreads or takes very long over."""
    blocks = re.sub(r"/\*.*?(\*/|$)", "", sheet, flags=re.DOTALL).replace("//", "").split("}")
    rules = [block.partition("{") for block in (" ".join(block.split()) for block in blocks)]
    selected = [(before.rpartition(";")[2].strip(), body) for before, _, body in rules if body]
    return "".join(f"{selector}{{{body};}}" for selector, body in selected if selector and selector[0] != "@")


class PlainCopy:
    """`tree` is the copy, whose outermost coordinates are in the page's `unit`, as its `size` is."""

    def __init__(self, content: str | bytes) -> None:
        try:
            root = ElementTree.fromstring(content)
        except (ElementTree.ParseError, LookupError, ValueError) as error:
            raise BadDataError(f"is not well-formed XML: {error}") from None
        if _tag(root) != "svg":
            raise BadDataError("is not an SVG drawing: its outermost element is not svg")
        pixels, self.unit = _page(root)
        self.size = pixels[0] / PIXELS[self.unit], pixels[1] / PIXELS[self.unit]
        self.originals: list[Original] = []
        self.tree = Element("svg")
        self._by_id = {each.get("id"): each for each in reversed(list(root.iter()))}
        self._count = 0
        self._characters = 0
        if rules := _plain_rules("\n".join(each.text or "" for each in root.iter() if _tag(each) == "style")):
            SubElement(self.tree, "style").text = rules
        transform, viewport = _fit_view_box(root, self.size)
        if "viewBox" not in root.attrib:
            transform, viewport = f"scale({1 / PIXELS[self.unit]})", pixels
        page = self._start_copy(root, self.tree, "g", transform)
        for child in root:
            self._copy(child, page, viewport, (root,))

    def _start_copy(self, element: Element, parent: Element, tag: str, inner_transform: str = "") -> Element:
        transform = element.get("transform", "")
        if not _TRANSFORMS.fullmatch(transform):
            raise BadDataError(f'{_describe(element)} has transform="{transform[:40]}", which cannot be read')
        styles = {key: value for key in _STYLES if (value := element.get(key, "inherit")) != "inherit"}
        if "style" in styles:
            styles["style"] = ";".join(rule for rule in styles["style"].split(";") if "inherit" not in rule)
        return SubElement(parent, tag, styles, transform=f"{transform} {inner_transform}")

    def _copy(self, element: Element, parent: Element, viewport: Size, above: tuple[Element, ...]) -> None:
        self._count += 1
        if self._count > MOST_ELEMENTS:
            raise LimitError(f"has more than {MOST_ELEMENTS:,} elements, counting those of each clone")
        self._characters += sum(map(len, element.attrib.values()))
        if self._characters > MOST_CHARACTERS:
            raise LimitError(f"is larger than {MOST_CHARACTERS // 10**6} MB, counting each clone")
        if element in above:
            raise BadDataError(f"{_describe(element)} holds a clone of itself")
        if len(above) > MOST_DEPTH:
            raise LimitError(f"has groups and clones more than {MOST_DEPTH} deep")
        tag = _tag(element)
        use = above[-1] if _tag(above[-1]) == "use" else None
        if _HIDDEN.search(element.get("style", "")):
            return
        if tag in _SHAPES:
            uses = list(itertools.takewhile(lambda each: _tag(each) == "use", reversed(above)))
            self._copy_shape(element, parent, viewport, _name(uses[-1] if uses else element) or _name(element))
        elif tag in _GROUPS or (tag == "symbol" and use is not None):
            transform = ""
            if tag in ("use", "svg"):
                transform = f"translate({_length(element, 'x', viewport)}, {_length(element, 'y', viewport)}) "
            if tag in ("svg", "symbol"):
                width, height = (
                    _length(use if use is not None and key in use.attrib else element, key, viewport, "100%")
                    for key in ("width", "height")
                )
                fitting, viewport = _fit_view_box(element, (width, height))
                transform += fitting
            group = self._start_copy(element, parent, "g", transform)
            for child in self._cloned(element) if tag == "use" else list(element):
                self._copy(child, group, viewport, (*above, element))

    def _cloned(self, use: Element) -> list[Element]:
        """Nothing for a clone whose original was deleted, which Inkscape does not show either."""
        address = use.get("href", use.get(_HREF, "#"))
        if not address.startswith("#"):
            raise BadDataError(f"{_describe(use)} refers to another file, which is not read: unlink the clone")
        return [self._by_id[address[1:]]] if address[1:] in self._by_id else []

    def _copy_shape(self, element: Element, parent: Element, viewport: Size, name: str) -> None:
        tag = _tag(element)
        copy = self._start_copy(element, parent, tag)
        given = {key: _length(element, key, viewport) for key in _SHAPES[tag] if element.get(key, "auto") != "auto"}
        if any(given.get(key, 0) < 0 for key in ("width", "height", "r", "rx", "ry")):
            raise BadDataError(f"{_describe(element)} has a negative size")
        either_radius = given.get("rx", given.get("ry", 0))
        for key in _SHAPES[tag]:
            copy.set(key, repr(given.get(key, either_radius if key in ("rx", "ry") else 0)))
        path_data = None
        if not _SHAPES[tag]:
            points = element.get("points", "").strip()
            path_data = element.get("d", "") if tag == "path" else points and f"M{points}{'Z' * (tag == 'polygon')}"
            # A stand-in: the real data is read later, where a mistake in it can be reported.
            copy.attrib.update(d="M0 0L1 1", points="0,0 1,1")
        copy.set("original", str(len(self.originals)))
        self.originals.append(Original(name, _describe(element), path_data))
