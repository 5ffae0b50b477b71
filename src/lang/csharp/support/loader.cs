using System;
using System.Collections.Generic;
using System.ComponentModel;
using System.IO;
using System.Linq;
using System.Runtime.CompilerServices;
using System.Runtime.InteropServices;
using System.Text;
using System.Text.RegularExpressions;
using System.Threading;

/// <summary>A library's handles and file, or with no handle, why it cannot be loaded.</summary>
file sealed record Outcome(nint[] Handles, string Text)
{
    public bool IsLoaded => Handles.Length > 0;
}

/// <summary>With no system names, the running program stands for the library.</summary>
file sealed class Library(
    string name, string[] systemNames, string[] fileNames, string[] opens, bool isDriver, bool hasNext,
    string[] needs, string advice, string symbols)
{
    Outcome? outcome;

    public string Name => name;

    /// <summary>A symbol that it lacks is sought in the next library.</summary>
    public bool HasNext => hasNext;

    /// <summary>The symbols are words: "name", or "name=symbol" where the two differ.</summary>
    public string? SymbolOf(string function) => symbols.Split(' ', StringSplitOptions.RemoveEmptyEntries)
        .Select(word => word.Split('=', 2)).FirstOrDefault(pair => pair[0] == function)?[^1];

    /// <summary>No lock is held while a library opens, because its constructors may call back.</summary>
    public Outcome Load(string? path = null, bool triesAgain = false)
    {
        using KeptErrors kept = new();
        for (Outcome? mine = null; ;)
        {
            Outcome? known = Volatile.Read(ref outcome);
            if (known != null && (known.IsLoaded || !triesAgain))
                return known;
            mine ??= Search(path);
            if (ReferenceEquals(Interlocked.CompareExchange(ref outcome, mine, known), known))
                return mine;
        }
    }

    /// <summary>The symbol may end in "@" and a version, except on Windows, where "@" is part of a name.</summary>
    public nint Find(string symbol)
    {
        using KeptErrors kept = new();
        string[] parts = OperatingSystem.IsWindows() ? [symbol] : symbol.Split('@', 2);
        string? version = parts.Length > 1 ? parts[1] : null;
        nint[] handles = Load().Handles;
        nint own = 0;
        for (int i = 0; i < handles.Length && own == 0; i++)
            own = Linking.ExportedBy(handles[i], parts[0], version);
        return handles.Length == 0 || own == 0 && hasNext ? 0 : Linking.Choose(handles[0], own, parts[0], version);
    }

    Outcome Search(string? path)
    {
        // An assembly runs anywhere, but its layouts and calls are right only for its own targets.
        if (Loader.Target < 0)
            return new([], $"these bindings are for {Loader.Triples}; generate them for this platform");
        if (path == null && systemNames.Length == 0)
            return new([NativeLibrary.GetMainProgramHandle()], "the running program");
        // It links these, and only our search may find them.
        if (needs.Select(each => Loader.Named(each).Load()).FirstOrDefault(each => !each.IsLoaded) is Outcome failure)
            return failure;
        string tried = "";
        foreach (string file in path != null ? [path] : systemNames.Concat(InstalledFiles()))
        {
            nint[] handles = Open(file, out string reason);
            if (handles.Length > 0)
                return new(handles, file);
            tried += reason.StartsWith(file + ": ", StringComparison.Ordinal)
                ? $"  {reason}\n"
                : $"  {file}: {reason}\n";
        }
        return new([], $"cannot load the library '{name}'; tried:\n{tried}{advice}");
    }

    /// <summary>The library may need the others to load, but only a path says where they are.</summary>
    nint[] Open(string file, out string reason)
    {
        bool isPath = Path.GetFileName(file) != file;
        if (opens.Length > 0 && isPath && File.Exists(file))
            Preload(file);
        nint[] handles = OS.Open(file, isDriver, out reason);
        if (opens.Length > 0 && !isPath && handles.Length > 0 && OS.FileOf(handles[0]) is string found)
            Preload(found);
        return handles;
    }

    /// <summary>Loads the files that it opens by name. The system's loader would not look for them
    /// beside the library, but it does take a file of that name that is loaded already.</summary>
    void Preload(string library)
    {
        string own = Path.GetDirectoryName(Path.GetFullPath(library))!;
        string[] folders = [.. FoldersToSearch().Prepend(own).Where(Directory.Exists)];
        foreach (string pattern in opens)
            foreach (string folder in folders)
                if (Directory.GetFiles(folder, pattern, new EnumerationOptions())
                    .Count(file => OS.Open(file, false, out _).Length > 0) > 0)
                    break;
    }

    IEnumerable<string> InstalledFiles() => FoldersToSearch()
        .SelectMany(folder => fileNames.Select(file => Path.Join(folder, file)))
        .Where(File.Exists)
        .Distinct();

    static IEnumerable<string> FoldersToSearch()
    {
        string? path = OperatingSystem.IsWindows() ? Environment.GetEnvironmentVariable("PATH") : null;
        string? packages = AppContext.GetData("NATIVE_DLL_SEARCH_DIRECTORIES") as string;
        IEnumerable<string> Under(IEnumerable<string> bases) =>
            bases.SelectMany(start => Loader.Folders.SelectMany(folder => Expand(start, folder)));
        return (path ?? "").Split(Path.PathSeparator)
            .Concat(Under(Loader.Variables.Select(Environment.GetEnvironmentVariable).OfType<string>()))
            .Append(AppContext.BaseDirectory)
            .Concat((packages ?? "").Split(Path.PathSeparator))
            .Concat(Under(Loader.Roots.SelectMany(root => Expand("", root))))
            .Where(Path.IsPathFullyQualified);
    }

    /// <summary>What the pattern can mean under a folder. A * takes the highest version first.</summary>
    static IEnumerable<string> Expand(string start, string pattern)
    {
        if (pattern == "")
            return [start];
        string[] parts = pattern.Split('/', 2);
        string rest = parts.Length > 1 ? parts[1] : "";
        // With its slash, the first part of an absolute pattern is the root.
        if (!parts[0].Contains('*'))
            return Expand(Path.Join(start, parts[0] + "/"), rest);
        if (!Path.IsPathFullyQualified(start) || !Directory.Exists(start))
            return [];
        return Directory.GetDirectories(start, parts[0], new EnumerationOptions())
            .OrderByDescending(
                folder => Regex.Replace(folder, "[0-9]+", number => number.Value.PadLeft(20, '0')),
                StringComparer.Ordinal)
            .SelectMany(folder => Expand(folder, rest));
    }
}

/// <summary>The system, and its own loader, whose search and messages NativeLibrary would change.</summary>
file static unsafe class OS
{
    public static string Name =>
        OperatingSystem.IsWindows() ? "windows"
        : OperatingSystem.IsLinux() || OperatingSystem.IsAndroid() ? "linux"
        : OperatingSystem.IsMacOS() || OperatingSystem.IsIOS() ? "macos"
        : "other";

    public static string Processor => RuntimeInformation.ProcessArchitecture switch
    {
        Architecture.X64 => "x86_64",
        Architecture.X86 => "i386",
        Architecture.Arm64 => "aarch64",
        Architecture.Ppc64le => "powerpc64le",
        Architecture other => other.ToString().ToLowerInvariant(),
    };

    public static nint[] Open(string file, bool isDriver, out string reason)
    {
        reason = "it is not a file's name";
        if (file == "" || file.Contains('\0'))
            return [];
        return OperatingSystem.IsWindows()
            ? OpenOnWindows(file, isDriver, out reason)
            : Linking.Open(file, out reason);
    }

    [DllImport("kernel32", ExactSpelling = true)]
    static extern int GetModuleFileNameW(nint library, char* path, int size);

    public static string? FileOf(nint library)
    {
        if (!OperatingSystem.IsWindows())
            return OperatingSystem.IsLinux() ? Linking.FileOf(library) : null;
        const int Longest = 1 << 15;
        fixed (char* path = new char[Longest])
            return GetModuleFileNameW(library, path, Longest) > 0 ? new string(path) : null;
    }

    [DllImport("kernel32", CharSet = CharSet.Unicode, ExactSpelling = true, SetLastError = true)]
    static extern nint LoadLibraryExW(string file, nint reserved, uint flags);

    static nint[] OpenOnWindows(string file, bool isDriver, out string reason)
    {
        const uint OwnFolder = 0x100, SystemFolder = 0x800, DefaultFolders = 0x1000;
        nint handle = Path.GetFileName(file) != file
            ? LoadLibraryExW(Path.GetFullPath(file), 0, DefaultFolders | OwnFolder)
            : LoadLibraryExW(file, 0, isDriver ? SystemFolder : DefaultFolders);
        reason = new Win32Exception(Marshal.GetLastPInvokeError()).Message;
        return handle != 0 ? [handle] : [];
    }
}

file static unsafe partial class Loader
{
    static readonly Dictionary<string, nint> Said = [];

    public static bool HasLibrary(string name) =>
        Libraries.Any(library => library.Name == name && library.Load().IsLoaded);

    public static nint AddressOf(string name)
    {
        nint address = 0;
        for (int i = 0; i < Libraries.Length && address == 0; i++)
            if (Libraries[i].SymbolOf(name) is string symbol)
                Find(ref address, i, symbol);
        return address;
    }

    static string FinalPath(string path)
    {
        if (!File.Exists(path))
            return path;
        string full = Path.GetFullPath(path);
        return File.ResolveLinkTarget(full, returnFinalTarget: true)?.FullName ?? full;
    }

    public static Library Named(string name) => Libraries.FirstOrDefault(library => library.Name == name)
        ?? throw new DllNotFoundException($"there is no library '{name}'");

    public static void LoadLibrary(string name, string? path)
    {
        Library library = Named(name);
        using KeptErrors kept = new();
        var (handles, text) = library.Load(path, triesAgain: true);
        if (handles.Length == 0)
            throw new DllNotFoundException(text);
        if (path != null && FinalPath(path) != FinalPath(text))
            throw new DllNotFoundException($"the library '{name}' is already loaded from {text}");
    }

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static bool Find(ref nint place, int library, string symbol)
    {
        nint address = Libraries[library].Find(symbol);
        if (address == 0)
            return Libraries[library].HasNext && Find(ref place, library + 1, symbol);
        Volatile.Write(ref place, address);
        return true;
    }

    public static nint Require(ref nint place, int library, string symbol) =>
        place != 0 || Find(ref place, library, symbol) ? place : throw Missing(library, symbol);

    [MethodImpl(MethodImplOptions.NoInlining)]
    public static Exception Missing(int library, string symbol)
    {
        List<Outcome> tried = [Libraries[library].Load()];
        while (Libraries[library].HasNext)
            tried.Add(Libraries[++library].Load());
        return tried.Find(each => !each.IsLoaded) is Outcome failure
            ? new DllNotFoundException($"{failure.Text}\n'{symbol}' needs that library")
            : new EntryPointNotFoundException(
                $"cannot find '{symbol}' in {string.Join(", ", tried.Select(each => each.Text))}");
    }

    /// <summary>Why the symbol is missing. Like the text of a status, it is never freed.</summary>
    public static byte* Message(int library, string symbol)
    {
        string text = Missing(library, symbol).Message;
        lock (Said)
        {
            if (!Said.TryGetValue(text, out nint copy))
                Said[text] = copy = Marshal.StringToCoTaskMemUTF8(text);
            return (byte*)copy;
        }
    }
}
