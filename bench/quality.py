#!/usr/bin/env python3
"""Usage: quality.py REFERENCE 'PROGRAM [OPTIONS]'...   (needs numpy, pillow and flip-evaluator)

Measures how far frames are from a reference with 16 samples a pixel, which the first program draws at four times the
size. For each scene, with a still and an orbiting camera, it prints each program's mean FLIP error, and its flicker:
how far its change from frame to frame is from the reference's, in levels of 255.
"""
import shlex
import subprocess
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

import flip_evaluator
import numpy as np
from PIL import Image

SCENES = ("garden", "still", "meadow", "pond")
CAMERAS = {"still": "camera.orbit_period=0", "orbiting": "camera.orbit_period=80"}
WIDTH, HEIGHT, FRAMES = 1920, 1080, 3


def film(program: str, scene: str, camera: str, scale: int) -> np.ndarray:
    """Frames at 60 a second, averaged in linear light down to the usual size, as sRGB from 0 to 1."""
    name, *options = shlex.split(program)
    settings = [CAMERAS[camera], "look.weave.enabled=false"] + ["look.antialias=false"] * (scale > 1)
    with tempfile.TemporaryDirectory() as folder:
        call = [name, "render", Path(__file__).with_name(f"{scene}.toml"), "-o", f"{folder}/%d.png", *options]
        call += ["--size", f"{WIDTH * scale}x{HEIGHT * scale}", "--time", "12", "--fps", "60", "--duration", str(FRAMES / 60)]
        subprocess.run(call + [f"--set={setting}" for setting in settings], check=True, capture_output=True)
        frames = [np.asarray(Image.open(path).convert("RGB")) for path in sorted(Path(folder).iterdir())]
    levels = np.arange(256, dtype=np.float32) / 255
    lights = np.where(levels <= 0.04045, levels / 12.92, ((levels + 0.055) / 1.055) ** 2.4)
    light = sum(lights[np.stack(frames)[:, y::scale, x::scale]] for y in range(scale) for x in range(scale)) / scale**2
    return np.where(light <= 0.0031308, light * 12.92, 1.055 * light ** (1 / 2.4) - 0.055).clip(0, 1).astype(np.float32)


def measure(scene: str, camera: str, reference: str, programs: list[str]) -> str:
    truth, cells = film(reference, scene, camera, 4), []
    for program in programs:
        drawn = film(program, scene, camera, 1)
        error = flip_evaluator.evaluate(truth[0], drawn[0], "LDR", applyMagma=False)[1]
        cells.append(f"{error:.4f}, {255 * np.abs(np.diff(drawn - truth, axis=0)).mean():.3f}")
    return f"| {scene} | {camera} | {' | '.join(cells)} |"


def main() -> None:
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    with ProcessPoolExecutor() as pool:
        rows = [pool.submit(measure, scene, camera, sys.argv[1], sys.argv[2:]) for scene in SCENES for camera in CAMERAS]
        print("\n".join(row.result() for row in rows))


if __name__ == "__main__":
    main()
