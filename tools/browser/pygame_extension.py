"""Compiles pygame-ce, with SDL and FreeType inside it, into one extension for Pyodide.

SDL only draws on surfaces here: the page has the screen, the input and the sound. So it is built
with its dummy drivers, and pygame without its mixer.
"""

import shutil
from pathlib import Path

from tools.browser.sources import ARCHIVES, PYGAME_VERSION, sources
from tools.browser.toolchain import cached, compile_c, edit, link_extension

_PIXELS = Path(__file__).with_name("pixels.c")
_INCLUDES = "SDL/include", "SDL_image", "SDL_ttf", "FreeType/include"

_SDL_FOLDERS = (
    ". atomic audio audio/dummy cpuinfo events file filesystem/dummy haptic haptic/dummy hidapi "
    "joystick joystick/dummy loadso/dummy locale locale/dummy power render render/software sensor "
    "sensor/dummy stdlib thread thread/generic timer timer/unix video video/dummy video/yuv2rgb"
)
_FREETYPE_FILES = (
    "base/ftbase base/ftbitmap base/ftdebug base/ftglyph base/ftinit base/ftmm base/ftstroke "
    "base/ftsystem autofit/autofit cff/cff gzip/ftgzip psaux/psaux pshinter/pshinter "
    "psnames/psnames sfnt/sfnt smooth/smooth truetype/truetype"
)
_PYGAME_FILES = "base bitmask rotozoom SDL_gfx/SDL_gfxPrimitives"

# A file, a pattern that it must contain, and what replaces it.
_EDITS = (
    (
        "SDL/include/SDL_config_emscripten.h",
        r"(JOYSTICK|FILESYSTEM|DRIVER)_EMSCRIPTEN",
        r"\1_DUMMY",
    ),
    ("SDL/include/SDL_config_emscripten.h", r"LOADSO_DLOPEN", "LOADSO_DUMMY"),
    ("SDL/include/SDL_config_emscripten.h", r"#define SDL_\w*(GL|_DISK|POWER)\w* 1", ""),
    (
        "FreeType/include/freetype/config/ftmodule.h",
        r"FT_USE_MODULE\(.* (t1|t1cid|pfr|t42|winfnt|pcf|bdf|ft_raster1|ft_\w*sdf|ft_svg)_.*",
        "",
    ),
    ("pygame-ce/src_c/base.c", r'#include "(mixer|music|_freetype|freetype/\w+)\.c"', ""),
    ("pygame-ce/src_c/base.c", r"load_submodule\(.*PyInit_\w*(mixer|freetype).*", ""),
    # It borrowed these functions from a module that has just been left out.
    ("pygame-ce/src_c/pixelcopy.c", r"!defined\(BUILD_STATIC\)", "1"),
    ("pygame-ce/src_c/pixelcopy.c", r"\b_view_kind\b", "_copy_view_kind"),
    # Its branch for browsers can load an image only from a path.
    ("pygame-ce/src_c/rwobject.c", r"#if __EMSCRIPTEN__", "#if 0"),
    # A plain loop is vectorised, and SDL's unrolled one is not.
    (
        "SDL/src/video/SDL_fillrect.c",
        r"SDL_memset4\(pixels, color, w\);",
        "for (int x = 0; x < w; x++) ((Uint32 *) pixels)[x] = color;",
    ),
    # pygame leaves its SSE2 blending out of browsers, but Emscripten turns it into their SIMD.
    ("pygame-ce/src_c/alphablit.c", r"!defined\(__EMSCRIPTEN__\)", "1"),
    ("pygame-ce/src_c/simd_shared.h", r"SDL_HasSSE2\(\)", "1"),
    # The fast paths of pixels.c.
    ("pygame-ce/src_c/base.c", r'#include "image.c"', r'#include "pixels.c"\n\g<0>'),
    (
        "pygame-ce/src_c/alphablit.c",
        r"alphablit_alpha_sse2_argb_surf_alpha\(",
        r"if (!blend_faded(&info)) \g<0>",
    ),
    (
        "pygame-ce/src_c/image.c",
        r"    Uint32 Rloss = PG_FORMAT_R_LOSS\(format_details\);\n",
        r"if (!(flipped || hascolorkey || color_offset || padding)"
        r" && copy_as_rgba(surf, serialized_image)) return;\n\g<0>",
    ),
)


def pygame_extension() -> Path:
    """The file that is `pygame.base`."""
    recipe = Path(__file__).read_bytes(), _PIXELS.read_bytes(), ARCHIVES
    return cached("pygame", recipe, _build) / "base.so"


def _build(folder: Path) -> None:
    work = folder / "work"
    shutil.copytree(sources(), work)
    shutil.copy(_PIXELS, work / "pygame-ce" / "src_c")
    for name, pattern, replacement in _EDITS:
        edit(work / name, pattern, replacement)
    objects: list[Path] = []
    includes = [f"-I{work / name}" for name in _INCLUDES]
    for library, (files, flags) in _libraries(work).items():
        print(f"  compiling {library}", flush=True)
        objects += compile_c(files, work / "objects" / library, *includes, *flags)
    link_extension(objects, "base", folder / "base.so")
    shutil.rmtree(work)


def _libraries(work: Path) -> dict[str, tuple[list[Path], list[str]]]:
    """Each library's source files and its own flags."""
    sdl = [file for name in _SDL_FOLDERS.split() for file in (work / "SDL/src" / name).glob("*.c")]
    major, minor, patch = PYGAME_VERSION.split(".")
    version = {"MAJOR_VERSION": major, "MINOR_VERSION": minor, "PATCH_VERSION": patch}
    version_flags = [f"-DPG_{name}={value}" for name, value in version.items()]
    return {
        "pygame-ce": (
            [work / f"pygame-ce/src_c/{name}.c" for name in _PYGAME_FILES.split()],
            ["-DBUILD_STATIC", "-DNO_SDL2", "-msse2", '-DPG_VERSION_TAG=""', *version_flags],
        ),
        "SDL": (sdl, []),
        "SDL_image": (
            list((work / "SDL_image").glob("IMG*.c")),
            ["-DLOAD_SVG", "-DSDL_IMAGE_SAVE_JPG=0", "-DSDL_IMAGE_SAVE_PNG=0"],
        ),
        "SDL_ttf": ([work / "SDL_ttf/SDL_ttf.c"], []),
        "FreeType": (
            [work / f"FreeType/src/{name}.c" for name in _FREETYPE_FILES.split()],
            ["-DFT2_BUILD_LIBRARY"],
        ),
    }
