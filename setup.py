"""Builds the Cython core and the protobuf code.

NIWASHI_BUILD=checked adds bounds checks, assertions and sanitizers. NIWASHI_BUILD=fuzz, with clang, adds libFuzzer's
coverage counters to those.
"""

import os
from importlib.resources import files
from pathlib import Path

from setuptools import Extension, find_namespace_packages, setup
from setuptools.command.build_ext import build_ext
from setuptools.command.build_py import build_py

# Each root holds one portion of the `niwashi` namespace package.
ROOTS = ["engine", "ai", "server", "bench", "clients", "proto"]
KIND = os.environ.get("NIWASHI_BUILD", "release")
SANITIZERS = {
    "release": [],
    "checked": ["-fsanitize=address,undefined", "-fno-sanitize-recover=all"],
    "fuzz": ["-fsanitize=address,undefined,fuzzer-no-link", "-fno-sanitize-recover=all"],
}[KIND]
CHECKED = KIND != "release"
BUILD = Path("build", KIND)

# Without fused multiply-adds, every instruction set computes the same floats.
COMPILE_FLAGS = ["-ffp-contract=off", "-fno-math-errno", "-fno-strict-aliasing", "-fvisibility=hidden"]
# Cython's temporaries drop `const`, and it repeats a function's attributes on pointers to that function.
COMPILE_FLAGS += ["-Wall", "-Wextra", "-Wno-discarded-qualifiers", "-Wno-attributes"]
COMPILE_FLAGS += ["-O1", "-g1", "-UNDEBUG", *SANITIZERS] if CHECKED else ["-O3", "-g0"]
LINK_FLAGS = SANITIZERS if CHECKED else ["-Wl,-x"]
DIRECTIVES = {
    "language_level": 3,
    "boundscheck": CHECKED,
    "initializedcheck": CHECKED,
    "wraparound": False,
    "cdivision": True,
    "auto_pickle": False,
    "binding": False,  # plain built-in functions: smaller modules, and quicker calls
}


def extensions() -> list[Extension]:
    headers = [str(header) for root in ROOTS for header in Path(root, "niwashi").rglob("*.h")]
    return [
        Extension(
            ".".join(source.relative_to(root).with_suffix("").parts),
            [str(source)],
            include_dirs=ROOTS,
            depends=headers,
            define_macros=[] if CHECKED else [("CYTHON_WITHOUT_ASSERTIONS", "1")],
            extra_compile_args=COMPILE_FLAGS,
            extra_link_args=LINK_FLAGS,
        )
        for root in ROOTS
        for source in sorted(Path(root, "niwashi").rglob("*.pyx"))
    ]


class BuildExtensions(build_ext):
    """Compiles in parallel, and into a fixed folder so that an editable install rebuilds only what changed."""

    def finalize_options(self) -> None:
        super().finalize_options()
        self.parallel = os.cpu_count()
        if self.editable_mode:
            self.build_lib, self.build_temp = str(BUILD / "editable"), str(BUILD / "objects")

    def run(self) -> None:
        from Cython.Build import cythonize

        translated = cythonize(
            self.extensions,
            include_path=ROOTS,
            build_dir=BUILD / "cython",
            compiler_directives=DIRECTIVES,
            nthreads=os.cpu_count(),
        )
        for extension, translation in zip(self.extensions, translated, strict=True):
            extension.sources = translation.sources
        super().run()


class BuildPythonAndProtos(build_py):
    def run(self) -> None:
        from grpc_tools import protoc

        super().run()
        target = "proto" if self.editable_mode else self.build_lib
        outputs = [f"--{kind}_out={target}" for kind in ("python", "grpc_python", "mypy", "mypy_grpc")]
        sources = sorted(str(source) for source in Path("proto").rglob("*.proto"))
        if sources and protoc.main(["protoc", "-Iproto", f"-I{files('grpc_tools') / '_proto'}", *outputs, *sources]):
            raise SystemExit("protoc could not compile the files in proto/")


PACKAGES = {
    package: f"{root}/{package.replace('.', '/')}"
    for root in ROOTS
    for package in find_namespace_packages(root, include=["niwashi.*"], exclude=["*.__pycache__"])
}

setup(
    packages=list(PACKAGES),
    package_dir=PACKAGES,
    package_data={
        "niwashi.bench.rating": ["ladders/*.json"],
        "": ["*.pyi", "py.typed", "*.proto", "*.safetensors", "*.deck", "*.game", "*.html", "*.css", "*.js", "*.svg"],
    },
    include_package_data=False,
    ext_modules=extensions(),
    cmdclass={"build_ext": BuildExtensions, "build_py": BuildPythonAndProtos},
    options={"build": {"build_base": str(BUILD)}},
)
