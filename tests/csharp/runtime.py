"""Compiles and runs C#: with Mono, or with the .NET SDK whose folder is in $DOWNRANGE_DOTNET."""

import json
import os
import subprocess
from pathlib import Path

LIBRARY = Path(__file__).resolve().parents[2] / "clients/csharp/Downrange"
SOURCES = sorted(LIBRARY.rglob("*.cs"))
DOTNET = os.environ.get("DOWNRANGE_DOTNET") and Path(os.environ["DOWNRANGE_DOTNET"])


def newest(pattern):
    return max(DOTNET.glob(pattern))


def compile(output, *arguments):
    """Returns the command that runs it. On .NET a library sees only .NET Standard 2.0."""
    if not DOTNET:
        compiler, runner = ["mcs", "-debug", "-r:System", "-r:System.Core"], ["mono", "--debug"]
    else:
        runner = [DOTNET / "dotnet"]
        references = ([newest("sdk/*/ref/netstandard.dll")] if output.suffix == ".dll" else
                      newest("packs/Microsoft.NETCore.App.Ref/*/ref/*").glob("*.dll"))
        # The tests use what Mono has too, some of which .NET calls obsolete.
        compiler = [*runner, newest("sdk/*/Roslyn/bincore/csc.dll"), "-nologo", "-debug:portable",
                    "-nowarn:SYSLIB0014,SYSLIB0057", *(f"-r:{path}" for path in references)]
        framework = {"name": "Microsoft.NETCore.App",
                     "version": newest("shared/Microsoft.NETCore.App/*").name}
        output.with_suffix(".runtimeconfig.json").write_text(
            json.dumps({"runtimeOptions": {"framework": framework}}))
    subprocess.run([*compiler, "-noconfig", "-langversion:7", "-warn:4", "-warnaserror",
                    f"-out:{output}", *arguments], check=True, cwd=output.parent)
    return [*runner, output]


def build_library(folder, *more):
    compile(folder / "Downrange.dll", "-target:library", *SOURCES, *more)


def build_program(folder, source):
    """Returns the command that runs it."""
    if not (folder / "Downrange.dll").exists():
        build_library(folder)
    return compile(folder / f"{source.stem}.exe", "-r:Downrange.dll", source)
