/// <summary>What a POSIX linker would make of a library: its scripts, versions and interposers.</summary>
file static unsafe class Linking
{
    static readonly nint Program = NativeLibrary.GetMainProgramHandle();

    /// <summary>The dynamic linker's record of a loaded file.</summary>
    struct LinkMap
    {
        public nint Offset, Name, Dynamic;
        public LinkMap* Next;
    }

    static nint Export(nint handle, string name) =>
        NativeLibrary.TryGetExport(handle, name, out nint address) ? address : 0;

    static byte[] Terminated(string text) => Encoding.UTF8.GetBytes(text + '\0');

    static nint OpenFile(string file, int mode, out string reason)
    {
        var open = (delegate* unmanaged<byte*, int, nint>)Export(Program, "dlopen");
        var error = (delegate* unmanaged<nint>)Export(Program, "dlerror");
        fixed (byte* text = Terminated(file))
        {
            nint handle = open(text, mode), why = error();
            reason = Marshal.PtrToStringUTF8(why) ?? "";
            return handle;
        }
    }

    /// <summary>What a linker script names, or nothing if the file is not one.</summary>
    static IEnumerable<string> FilesInScript(string path)
    {
        byte[] start = new byte[4096];
        try
        {
            using FileStream file = File.OpenRead(path);
            Array.Resize(ref start, file.Read(start));
        }
        catch (Exception error) when (error is IOException or UnauthorizedAccessException)
        {
            return [];
        }
        return Regex.Replace(Encoding.UTF8.GetString(start), @"/\*.*?(\*/|$)", " ", RegexOptions.Singleline)
            .Split(" \t\r\n\f\v,\"()\0".ToCharArray())
            .SkipWhile(word => word is not ("INPUT" or "GROUP"))
            .Select(word => word.StartsWith("-l", StringComparison.Ordinal) ? $"lib{word[2..]}.so" : word)
            .Where(word => word.Contains(".so"));
    }

    /// <summary>A handle for the file, or one for each file that it stands for.</summary>
    public static nint[] Open(string file, out string reason, int depth = 0)
    {
        int nowAndLocal = OperatingSystem.IsMacOS() ? 6 : 2;
        nint handle = OpenFile(file, nowAndLocal, out reason);
        if (handle != 0)
            return [handle];
        string script = file.Contains('/') ? file : reason.Split(": ")[0];
        if (depth == 4 || !script.Contains('/'))
            return [];
        List<nint> handles = [];
        foreach (string named in FilesInScript(script))
        {
            nint[] beside = Path.IsPathRooted(named)
                ? []
                : Open(Path.Join(Path.GetDirectoryName(script), named), out _, depth + 1);
            handles.AddRange(beside.Length > 0 ? beside : Open(named, out _, depth + 1));
        }
        return [.. handles];
    }

    /// <summary>With no dlvsym the version is ignored, as it is in a linked program.</summary>
    public static nint ExportedBy(nint handle, string name, string? version)
    {
        nint dlvsym = version == null ? 0 : Export(Program, "dlvsym");
        if (dlvsym == 0)
            return Export(handle, name);
        fixed (byte* nameText = Terminated(name), versionText = Terminated(version!))
            return ((delegate* unmanaged<nint, byte*, byte*, nint>)dlvsym)(handle, nameText, versionText);
    }

    static LinkMap* LinkMapOf(nint handle)
    {
        const int AskForLinkMap = 2;
        LinkMap* map;
        ((delegate* unmanaged<nint, int, LinkMap**, int>)Export(Program, "dlinfo"))(handle, AskForLinkMap, &map);
        return map;
    }

    public static string? FileOf(nint handle) => Marshal.PtrToStringUTF8(LinkMapOf(handle)->Name);

    static (string Name, nint Base) FileHolding(nint address)
    {
        nint* info = stackalloc nint[] { 0, 0, 0, 0 };
        ((delegate* unmanaged<nint, nint*, int>)Export(Program, "dladdr"))(address, info);
        return (Path.GetFileName(Marshal.PtrToStringUTF8(info[0]) ?? ""), info[1]);
    }

    /// <summary>What the file exports, less what it only gets from those that it depends on.</summary>
    static nint DefinedBy(nint handle, string name, string? version = null)
    {
        nint address = ExportedBy(handle, name, version);
        return FileHolding(address).Base == FileHolding(LinkMapOf(handle)->Dynamic).Base ? address : 0;
    }

    static nint DefinedByLoadedFile(string path, string name, string? version = null)
    {
        const int LazyAndOnlyIfLoaded = 5;
        nint handle = OpenFile(path, LazyAndOnlyIfLoaded, out _);
        if (handle == 0)
            return 0;
        nint address = DefinedBy(handle, name, version);
        address = address != 0 ? address : DefinedBy(handle, name);
        NativeLibrary.Free(handle);
        return address;
    }

    /// <summary>The same for every build of a library.</summary>
    static string StemOf(string path) => Path.GetFileName(path).Split('.')[0].TrimEnd("0123456789-_".ToCharArray());

    static nint Preloaded(string library, string name, string? version)
    {
        const string ForAll = "/etc/ld.so.preload";
        return $"{Environment.GetEnvironmentVariable("LD_PRELOAD")} {(File.Exists(ForAll) ? File.ReadAllText(ForAll) : "")}"
            .Split(" :\t\n".ToCharArray(), StringSplitOptions.RemoveEmptyEntries)
            .Where(path => StemOf(path) != StemOf(library))
            .Select(path => DefinedByLoadedFile(path, name, version))
            .FirstOrDefault(address => address != 0);
    }

    /// <summary>
    /// What a linked program would use in place of the library's own definition, unless that belongs to
    /// another build of the library.
    /// </summary>
    public static nint Choose(nint library, nint own, string name, string? version)
    {
        nint first = OperatingSystem.IsLinux() ? Export(Program, name) : 0;
        if (first == 0 || first == own)
            return own;
        string file = own != 0 ? FileHolding(own).Name : Marshal.PtrToStringUTF8(LinkMapOf(library)->Name) ?? "";
        if (own != 0 && version == null && file.StartsWith("libc.so", StringComparison.Ordinal))
            return first;
        nint preloaded = Preloaded(file, name, version), best = preloaded != 0 ? preloaded : own;
        if (DefinedBy(Program, name) != first)
            return best;
        // The program's may be only a stub or a copy, which stands for the next definition.
        for (LinkMap* loaded = LinkMapOf(Program)->Next; loaded != null; loaded = loaded->Next)
        {
            string path = Marshal.PtrToStringUTF8(loaded->Name) ?? "";
            nint source = path.Contains('/') ? DefinedByLoadedFile(path, name) : 0;
            if (source != 0)
                return source == best ? first : best;
        }
        return first;
    }
}
