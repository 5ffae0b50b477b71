"""Seven real C++ libraries, as Debian installs them."""

from support.tools import run, sdkbind

LEVELDB = "cache comparator db dumpfile env filter_policy table table_builder write_batch"
# The headers, and then the libraries to link.
LIBRARIES = {
    "leveldb": ([f"leveldb/{name}.h" for name in LEVELDB.split()], ["leveldb"]),
    "re2": (["re2/re2.h"], ["re2"]),
    "tinyxml2": (["tinyxml2.h"], ["tinyxml2"]),
    "snappy": (["snappy.h", "snappy-sinksource.h"], ["snappy"]),
    "box2d": (["box2d/box2d.h"], ["box2d"]),
    "yaml": (["yaml-cpp/yaml.h"], ["yaml-cpp"]),
    "imgui": (["imgui/imgui.h"], ["imgui", "stb"]),
}


def bind_library(name, *arguments):
    """Writes NAME_shim.cpp, and the outputs that the arguments name."""
    headers, libraries = LIBRARIES[name]
    options = [f"--shim={name}_shim.cpp", f"--library={libraries[0]}", *arguments]
    return sdkbind(*headers, *options, "--", "-xc++")


def build_library_shim(name, *flags, compiler="g++"):
    """Builds libNAME_shim.so, which must find every symbol that it uses."""
    links = [f"-l{library}" for library in LIBRARIES[name][1]]
    output = f"lib{name}_shim.so"
    run(compiler, "-shared", "-fPIC", *flags, f"{name}_shim.cpp", *links, "-o", output)
    assert "undefined symbol" not in run("ldd", "-r", output).stdout
