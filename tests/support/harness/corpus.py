"""Real libraries' headers, which must generate, compile and pass `verify` with no filters."""

from dataclasses import dataclass
from pathlib import Path

from support.tools import check_rust, run, sdkbind, write

LIBC = """assert complex ctype dirent dlfcn elf errno fcntl fenv float fnmatch getopt glob grp iconv
    ifaddrs inttypes langinfo limits link locale math netdb poll pthread pwd regex sched search
    semaphore setjmp signal spawn stdarg stdatomic stdbool stddef stdint stdio stdlib string strings
    syslog termios threads time uchar ucontext unistd utmp wchar wctype arpa/inet net/if netinet/in
    netinet/ip netinet/ip6 netinet/tcp netinet/udp sys/epoll sys/inotify sys/ioctl sys/mman
    sys/ptrace sys/resource sys/select sys/socket sys/stat sys/statvfs sys/time sys/timex sys/types
    sys/uio sys/un sys/user sys/utsname sys/wait"""

LINUX = """aio_abi android/binder audit blkzoned bpf btf btrfs btrfs_tree can capability cdrom cec
    dm-ioctl elf ethtool fanotify fb fd filter fs fscrypt fuse futex genetlink gpio hdreg hidraw
    hyperv i2c icmpv6 if_ether if_link if_packet if_tun if_xdp igmp input io_uring ip ipv6 kd
    kvm landlock loop media netlink nl80211 nvme_ioctl openat2 perf_event pkt_cls pkt_sched
    ptp_clock rtnetlink sctp seccomp serial spi/spidev taskstats tcp tls udp uinput usb/ch9
    usb/video usbdevice_fs userfaultfd vfio vhost videodev2 virtio_blk virtio_net watchdog xfrm"""

OPENSSL = "ssl bio bn cms crypto ec err evp hmac kdf ocsp pem pkcs12 rand rsa sha ts x509v3"


@dataclass(frozen=True)
class Library:
    headers: list[str]
    links: list[str]
    declares: str  # a name that the bindings must have
    flags: tuple[str, ...] = ()
    package: str = ""  # for pkg-config


def headers(names, folder=""):
    return [f"{folder}{name}.h" for name in names.split()]


CORPUS = {
    "sqlite": Library(["sqlite3.h"], ["sqlite3"], "sqlite3_open"),
    "zlib": Library(["zlib.h"], ["z"], "deflate"),
    "openssl": Library(headers(OPENSSL, "openssl/"), ["ssl", "crypto"], "SSL_new"),
    "vulkan": Library(["vulkan/vulkan.h"], ["vulkan"], "vkCreateInstance"),
    "gtk": Library(
        ["gtk/gtk.h"], ["gtk-3", "gdk-3", "gobject-2.0"], "gtk_init", package="gtk+-3.0"
    ),
    "libavcodec": Library(["libavcodec/avcodec.h"], ["avcodec", "avutil"], "avcodec_open2"),
    "libc": Library(headers(LIBC), ["m"], "epoll_event", ("-D_GNU_SOURCE",)),
    "linux": Library(["sys/socket.h", *headers(LINUX, "linux/")], ["c"], "bpf_attr"),
}


def check_library(name):
    """Works in the current folder, and returns what `verify` printed."""
    library = CORPUS[name]
    write("corpus.h", "".join(f"#include <{header}>\n" for header in library.headers))
    flags = ["--", *library.flags]
    if library.package:
        flags += run("pkg-config", "--cflags", library.package).stdout.split()
    sdkbind("corpus.h", "-o", "bindings.rs", *flags)
    assert f" {library.declares}" in Path("bindings.rs").read_text()
    check_rust()
    links = [f"--library={each}" for each in library.links]
    return sdkbind("verify", "corpus.h", *links, *flags).stdout
