"""What surrounds a call from C#: errno and variadic arguments."""

import re

import pytest

from support import variadic
from support.dotnet import bind_csharp, compile_csharp, run_csharp
from support.tools import sdkbind, write

TEXT = "static byte* Text(string text) => (byte*)Marshal.StringToCoTaskMemUTF8(text);"
SHOW = "static void Show(byte* text) => Console.WriteLine(Marshal.PtrToStringUTF8((nint)text));"
STDCALL_ADDRESS = """
    #ifdef _WIN32
    static inline int __stdcall twice(int x) { return 2 * x; }
    static int (__stdcall *const CHOSEN)(int) = twice;
    #endif
"""


def test_errno_is_the_last_platform_invoke_error():
    header = """
        typedef union { int i; double d; } either;
        int fail(int); either fail_with_union(int); void fail_quietly(int), succeed(void), absent(void);
        extern int count;
    """
    source = """
        #include <errno.h>
        int count = 3;
        int fail(int code) { errno = code; return -1; }
        either fail_with_union(int code) { errno = code; return (either){4}; }
        void fail_quietly(int code) { errno = code; }
        void succeed(void) {}
    """
    bind_csharp(header, source)
    body = """
        void Report(object result) => Console.Write($"{Marshal.GetLastPInvokeError()}:{result} ");
        Report(fail(16));
        Report(fail_with_union(9).i);
        fail_quietly(2); Report((HasFunction("absent"), count));
        succeed(); Report("");
    """
    assert run_csharp(body, "Lib.cs") == "16:-1 9:4 2:(False, 3) 0: "


def in_csharp(calls):
    for function, arguments in calls:
        converted = re.sub(r'"[a-z]*"', r"Text(\g<0>)", arguments)
        yield f"Show({function}({converted}));"


def test_variadic_arguments_arrive_as_from_c_or_the_call_throws():
    bind_csharp(variadic.HEADER, variadic.SOURCE)
    body = f"""
        {"".join(in_csharp(variadic.INTEGER_CALLS))}
        int a, b;
        store(2, &a, (nint)(&b));
        Console.WriteLine($"{{a}} {{b}} {{mean(4, (sbyte)-1, (ushort)65535, true, (byte)3)}}");
        Show(show(Text("s"), null));
        Show(show(Text("is"), 0, null));
        try {{ show(Text("d"), 1.5f); }} catch (NotSupportedException) {{ Console.WriteLine("float"); }}
        try {{ show(Text(""), new VarArg[32]); }} catch (ArgumentException) {{ Console.WriteLine("many"); }}
    """
    assert run_csharp(body, "Lib.cs", members=TEXT + SHOW).splitlines() == [
        *variadic.printed_by_c(variadic.INTEGER_CALLS),
        *["2 1 16384.5", "> null", "> 0 null", "float", "many"],
    ]


@pytest.mark.parametrize(
    "triple", ["aarch64-apple-darwin", "aarch64-linux-gnu", "i686-windows-msvc"]
)
def test_variadic_and_stdcall_functions_compile_for_other_platforms(triple):
    header = variadic.HEADER + STDCALL_ADDRESS
    result = sdkbind(write("input.h", header), "--target", triple, "-o", "Lib.cs")
    assert "skipped" not in result.stderr
    compile_csharp("Lib.cs", flags=["-target:library"])


def test_a_file_may_be_named_like_anything_that_it_uses():
    names = """System Microsoft Sdkbind Marshal Math Path Regex Loader Linking LastError Variadic
        VarArg HasLibrary Array3 MethodImpl StructLayout ReadOnlySpan Obsolete NativeMemory Span"""
    header = """
        struct __attribute__((aligned(32))) s { int a[3], b : 2; };
        __attribute__((deprecated)) int print(struct s *, ...);
        #define TEXT "text"
    """
    files = [f"{name}.cs" for name in names.split()]
    sdkbind(write("input.h", header), *(f"-o{file}" for file in files))
    compile_csharp(*files, flags=["-target:library"])
