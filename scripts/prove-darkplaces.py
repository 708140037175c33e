#!/usr/bin/python3
"""Shows a Quake model with its exported skins in Debian's DarkPlaces, in three players' colours, and takes a screenshot.

    scripts/prove-darkplaces.py GAME/progs/player.mdl EXPORT_FOLDER SCREENSHOT.png

It needs darkplaces, xvfb and python3-pil, and no map: it plays a demo that it writes itself.
It fails unless the red player is redder than the blue one.
"""

import os
import shutil
import struct
import subprocess
import sys
import tempfile
from pathlib import Path

from PIL import Image, ImageStat

RED, BLUE, YELLOW, GREEN = 4, 13, 12, 3
PLAYERS = [(RED, RED), (BLUE, BLUE), (YELLOW, GREEN)]  # shirt and pants
CAMERA = len(PLAYERS) + 1

# The messages of Quake's network protocol 15.
SET_VIEW, TIME, COMMAND, SERVER_INFO, NAME, COLORS, SIGN_ON = 5, 7, 9, 11, 13, 17, 25


def entity(number: int, model: int, colormap: int, x: float, y: float) -> bytes:
    """Places an entity, turned to face the camera."""
    fields = 0x80 | 0x01 | 0x02 | 0x04 | 0x10 | 0x400 | 0x800  # an update with x, y, yaw, model and colormap
    return struct.pack("<HBBBhhB", fields, number, model, colormap, int(8 * x), int(8 * y), 128)


def demo(model: str) -> bytes:
    names = b"proof\0maps/floor.obj\0progs/" + model.encode() + b"\0\0\0"
    players = b"".join(bytes([NAME, i, ord("a"), 0, COLORS, i, 16 * shirt + pants]) for i, (shirt, pants) in enumerate(PLAYERS))
    messages = [
        struct.pack("<BiBB", SERVER_INFO, 15, CAMERA, 1) + names + struct.pack("<BhBB", SET_VIEW, CAMERA, SIGN_ON, 1),
        bytes([SIGN_ON, 2]), players + bytes([SIGN_ON, 3]),
    ]
    for frame in range(60):
        message = struct.pack("<Bf", TIME, 1 + frame / 10) + entity(CAMERA, 0, 0, 0, 0)
        message += b"".join(entity(i + 1, 2, i + 1, 75, 42 * (1 - i)) for i in range(len(PLAYERS)))
        command = {40: b"screenshot proof.tga\n", 55: b"quit\n"}.get(frame)
        messages.append(message + (bytes([COMMAND]) + command + b"\0" if command else b""))
    return b"-1\n" + b"".join(struct.pack("<i3f", len(message), 0, 0, 0) + message for message in messages)


def main() -> None:
    model, skins, screenshot = (Path(argument) for argument in sys.argv[1:])
    with tempfile.TemporaryDirectory() as home:
        game = Path(home, "id1")
        shutil.copytree(skins, game / "progs")
        shutil.copy(model, game / "progs")
        if (model.parent.parent / "gfx").is_dir():
            shutil.copytree(model.parent.parent / "gfx", game / "gfx")
        (game / "maps").mkdir()
        (game / "maps/floor.obj").write_text("v -500 -500 -500\nv 500 -500 500\nv 0 500 -500\nv -500 -500 500\nf 1 2 4\n")
        (game / "proof.dem").write_bytes(demo(model.name))
        settings = "r_fullbright 1; viewsize 120; r_drawviewmodel 0; con_notifytime 0; scr_conalpha 0; cl_deathfade 0; v_deathtilt 0"
        (game / "quake.rc").write_text(f"{settings}; net_address 127.0.0.1; cl_demo_mousegrab 0\ntimedemo proof\n")
        command = ["xvfb-run", "-a", "/usr/games/darkplaces", "-basedir", home, "-nohome", "-nosound", "-window", "-width", "640"]
        played = subprocess.run([*command, "-height", "360"], env=os.environ | {"HOME": home}, capture_output=True, timeout=240)
        if not (game / "proof.tga").exists():
            sys.exit(played.stdout.decode(errors="replace")[-2000:] + "DarkPlaces took no screenshot.")
        picture = Image.open(game / "proof.tga").convert("RGB")
    picture.save(screenshot)
    third = picture.width // 3
    means = [ImageStat.Stat(picture.crop((i * third, 0, (i + 1) * third, picture.height))).mean for i in range(3)]
    redness = [red - blue for red, _, blue in means]
    if not redness[0] > redness[1] + 0.5:
        sys.exit(f"The players' colours do not show in {screenshot}.")
    print(f"DarkPlaces drew {model.name} in each player's colours: see {screenshot}.")


main()
