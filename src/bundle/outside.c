// Which libraries never go into a bundle.
#include "bundle/steps.h"

#include "base/os.h"
#include "base/path.h"
#include "base/text.h"
#include "bundle/names.h"
#include "bundle/places.h"

// Each is a file's name up to any dot, or a prefix if it ends with *. A name that a project may
// well give its own library has its version too.

// The C and C++ runtimes, and what must match the machine's kernel, display or Python.
static const char system_elf[] =
    "ld.so ld64.so ld-linux* ld-musl* linux-vdso linux-gate libc libm libmvec libdl librt.so.1 "
    "libpthread libutil.so.1 libresolv.so.2 libanl.so.1 libnsl.so.1 libBrokenLocale libthread_db "
    "libnss_* libgcc_s libstdc++ libatomic.so.1 libz.so.1 libGL libGLX* libGLdispatch libOpenGL "
    "libEGL.so.1 libGLESv2.so.2 libgbm libvulkan libOpenCL libX11 libX11-xcb libXext libXrender "
    "libxcb libICE libSM libwayland-* libpython2* libpython3* libpypy*";

static const char system_mach_o[] = "libvulkan libpython3* Python Python3 PythonT";

static const char system_pe[] =
    "api-ms-* ext-ms-* ntdll kernel32 kernelbase msvcrt ucrtbase* vcruntime* msvcp* concrt* "
    "python3* libpython3* vulkan-1 opencl opengl32 glu32 advapi32 authz avicap32 avrt bcrypt "
    "bcryptprimitives bthprops cabinet cfgmgr32 combase comctl32 comdlg32 credui crypt32 cryptui "
    "d2d1 d3d9 d3d10 d3d10_1 d3d11 d3d12 d3dcompiler_47 dbgeng dbghelp dcomp ddraw devobj dhcpcsvc "
    "dinput8 directml dnsapi dsound dwmapi dwrite dxcore dxgi dxva2 evr gdi32 gdiplus hid httpapi "
    "imagehlp imm32 iphlpapi ksuser mf mfplat mfreadwrite mmdevapi mpr msacm32 mscoree msi msimg32 "
    "msvfw32 mswsock ncrypt netapi32 normaliz odbc32 ole32 oleacc oleaut32 oledlg pdh powrprof "
    "propsys psapi rpcrt4 rstrtmgr sechost secur32 setupapi shcore shell32 shlwapi sspicli tdh "
    "uiautomationcore urlmon user32 userenv usp10 uxtheme version wer wevtapi windowscodecs winhttp "
    "wininet winmm winscard winspool wintrust winusb wlanapi wldap32 ws2_32 wsock32 wtsapi32 "
    "xaudio2_9 xinput1_4 xinput9_1_0 xmllite";

const char *need_key(Arena *arena, const char *need, BinaryFormat format)
{
    if (format == FORMAT_ELF)
        return name_without_mark(arena, path_name(need));
    char *key = arena_strdup(arena, path_name(need));
    for (char *at = key; format == FORMAT_PE && *at; at++)
        if (is_letter(*at))
            *at |= 'a' - 'A';
    return key;
}

bool name_is_listed(const char *list, const char *name)
{
    while (*list) {
        size_t length = strcspn(list, " *");
        if (strncmp(list, name, length) == 0 &&
            (list[length] == '*' || !name[length] || name[length] == '.'))
            return true;
        list += length + strspn(list + length, " *");
    }
    return false;
}

// So that "libx.so" and "libx" both mean libx.so.1.2 too.
static bool matches_name_or_stem(Arena *arena, const Patterns *patterns, const char *name)
{
    bool matches = patterns_match(patterns, name);
    for (const char *dot = name; (dot = strchr(dot, '.')); dot++)
        if (patterns_match(patterns, arena_strndup(arena, name, (size_t)(dot - name))))
            matches = true;
    return matches;
}

static bool users_patterns_match(Arena *arena, const Patterns *patterns, const char *need,
                                 const char *key)
{
    return matches_name_or_stem(arena, patterns, path_name(need)) ||
           matches_name_or_stem(arena, patterns, key);
}

bool is_named_by_only(const BundlePlan *plan, const char *need, BinaryFormat format)
{
    return users_patterns_match(plan->arena, &plan->request->options->only, need,
                                need_key(plan->arena, need, format));
}

bool is_part_of_windows(Arena *arena, const char *path)
{
    const char *root = os_getenv("SystemRoot");
    return root && path_holds(place_of_folder(arena, root), place_of_file(arena, path));
}

Outside outside_reason(const BundlePlan *plan, const char *need, BinaryFormat format)
{
    static const char *const system_lists[] = {
        [FORMAT_ELF] = system_elf, [FORMAT_MACH_O] = system_mach_o, [FORMAT_PE] = system_pe};
    const BundleOptions *options = plan->request->options;
    const char *key = need_key(plan->arena, need, format);
    bool is_excluded = users_patterns_match(plan->arena, &options->exclude, need, key);
    bool is_named = is_named_by_only(plan, need, format);
    if (patterns_match(&plan->request->drivers, key))
        return OUTSIDE_DRIVER;
    if (is_compiler_runtime(need, format) && (is_excluded || is_named))
        return is_excluded ? OUTSIDE_EXCLUDED : OUTSIDE_NONE;
    if (name_is_listed(system_lists[format], key) ||
        (format == FORMAT_MACH_O && is_apple_system_path(need)))
        return OUTSIDE_SYSTEM;
    if (is_excluded)
        return OUTSIDE_EXCLUDED;
    return is_named || !options->only.all.count ? OUTSIDE_NONE : OUTSIDE_UNSELECTED;
}

bool rpath_may_go(const BundlePlan *plan, const Binary *binary, const char *rpath)
{
    FOR_EACH (need, binary->needs)
        if (plan->request->options->only.all.count && !path_is_absolute(need) &&
            folder_holds_need(plan->arena, rpath, need) &&
            outside_reason(plan, need, binary->format) != OUTSIDE_NONE)
            return false;
    return rpath_is_build_time(rpath, binary->format);
}
