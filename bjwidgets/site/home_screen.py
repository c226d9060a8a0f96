"""What a phone needs to put the table on its home screen: a manifest and icons."""

import json
from pathlib import Path
from typing import Final

from bjwidgets.art.app_icon import app_icon_svg
from bjwidgets.site.downloads import run_script
from bjwidgets.site.parts import Parts

#: The page's own background, so that the splash screen gives way to it without a flash.
_BACKGROUND: Final = "#093826"
#: The icons' widths in pixels. iOS takes its icon from index.html, and not from the manifest.
_IOS_WIDTH: Final = 180
_MANIFEST_WIDTHS: Final = (192, 512)


def add_home_screen(site: Path, parts: Parts) -> None:
    """Write the manifest and the icons. Their addresses stay the same from build to build."""
    files = {width: site / _icon_name(width) for width in (_IOS_WIDTH, *_MANIFEST_WIDTHS)}
    run_script(
        "icons.mjs",
        [parts.npm["@resvg/resvg-wasm"], json.dumps(files, default=str)],
        site,
        "Node could not draw the icons. It needs to be version 18 or later, and it said:",
        given=app_icon_svg(),
    )
    manifest = {
        "name": "Blackjack",
        "description": "Play Blackjack, and learn to play it well.",
        # Relative addresses let the site be published under any path.
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "background_color": _BACKGROUND,
        "theme_color": _BACKGROUND,
        "icons": [_describe_icon(width) for width in _MANIFEST_WIDTHS],
    }
    (site / "manifest.json").write_text(json.dumps(manifest, indent=2), encoding="utf-8")


def _icon_name(width: int) -> str:
    return f"icon-{width}.png"


def _describe_icon(width: int) -> dict[str, str]:
    return {
        "src": _icon_name(width),
        "sizes": f"{width}x{width}",
        "type": "image/png",
        "purpose": "any maskable",
    }
