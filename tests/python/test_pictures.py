"""Other programs draw and decode our pictures. They need rsvg-convert."""

import io
import json
import subprocess

import pytest
from PIL import Image, ImageChops, ImageFilter, ImageSequence

KINDS = [
    "show 1 3 2 4 -o",
    "show 1 5 8 6 3 7 2 4 --class -o",
    "list 20 --limit 6 --shade-center -o",
    "heatmap 8 -o",
    "count 1..10 --plot",
    "trace 4 --all -o",
    "trace 8 -o",
]


def output(*command):
    return subprocess.run(command, capture_output=True, check=False).stdout


@pytest.mark.parametrize("kind", KINDS)
def test_the_svg_is_the_same_picture_as_the_png(kind, tmp_path):
    for name in ["a.svg", "a.png"]:
        output("queens", *kind.split(), tmp_path / name)
    ours = Image.open(tmp_path / "a.png")
    drawn = output("rsvg-convert", "--zoom", "2", tmp_path / "a.svg")
    theirs = Image.open(io.BytesIO(drawn)).convert("RGB")
    assert ours.size == theirs.size
    assert ours.convert("L").getextrema()[0] < 60
    # Soft edges differ a little, but a missing stroke would survive the blur.
    gap = ImageChops.difference(ours, theirs).filter(ImageFilter.BoxBlur(2))
    assert max(high for _, high in gap.getextrema()) < 40


def test_each_frame_of_a_gif_has_the_queens_of_its_step():
    lines = output("queens", "trace", "4", "--format", "jsonl").splitlines()
    data = output("queens", "trace", "4", "--format", "gif", "--speed", "2")
    gif = Image.open(io.BytesIO(data))
    assert gif.n_frames == len(lines) == 31
    top = 20
    left = next(x for x in range(99) if gif.convert("L").getpixel((x, top + 9)) < 250)
    for line, frame in zip(lines, ImageSequence.Iterator(gif), strict=True):
        pixels = frame.convert("RGB")
        # The foot of a crown, beside any line through the middle of its square.
        seen = {
            f"{'abcd'[column]}{4 - row}"
            for row in range(4)
            for column in range(4)
            if pixels.getpixel((left + 140 * column + 52, top + 140 * row + 114))[0]
            < 60
        }
        step = json.loads(line)
        assert seen == set(step["queens"])
        assert frame.info["duration"] == (4000 if step["kind"] == "solution" else 200)
