//! How much memory this process can have.

use super::native;
use crate::engine::cores;

/// From this limit up, the freed memory that the allocator keeps is a small share.
const AMPLE_BYTES: usize = 1 << 30;

/// Keeps the freed memory and the addresses that the allocator holds small beside their limits.
pub(crate) fn keep_within(max_bytes: usize) {
    if max_bytes < AMPLE_BYTES {
        native::return_blocks_from((max_bytes / 64).max(1 << 20) as i32);
    }
    if let Some(threads) = cores::most_threads() {
        native::limit_arenas(threads.try_into().unwrap_or(i32::MAX));
    }
}

/// What the machine has to spare, or the limit of the process's control group if that is less.
#[cfg(target_os = "linux")]
pub(crate) fn available() -> Option<u64> {
    linux::available(&|path| std::fs::read_to_string(path).ok())
}

/// What the machine has to spare.
#[cfg(not(target_os = "linux"))]
pub(crate) fn available() -> Option<u64> {
    let mut system = sysinfo::System::new();
    system.refresh_memory_specifics(sysinfo::MemoryRefreshKind::nothing().with_ram());
    // On macOS, `available_memory` subtracts the compressed pages from the free ones, down to nothing.
    system.total_memory().checked_sub(system.used_memory())
}

#[cfg(target_os = "linux")]
mod linux {
    use std::path::{Path, PathBuf};

    type Read<'a> = &'a dyn Fn(&Path) -> Option<String>;

    /// The files that limit a group, in version 1 and in version 2.
    const LIMITS: [&str; 3] = ["memory.limit_in_bytes", "memory.max", "memory.high"];

    pub(super) fn available(read: Read) -> Option<u64> {
        let spare = read(Path::new("/proc/meminfo")).and_then(|table| {
            let row = table.lines().find_map(|line| line.strip_prefix("MemAvailable:"))?;
            Some(row.trim_end_matches("kB").trim().parse::<u64>().ok()? * 1024)
        });
        let folders = groups(read).unwrap_or_default();
        let files = folders.iter().flat_map(|folder| LIMITS.map(|name| folder.join(name)));
        files.filter_map(|file| read(&file)?.trim().parse().ok()).chain(spare).min()
    }

    /// The folders of the process's groups and of all above them, whose limits hold too.
    fn groups(read: Read) -> Option<Vec<PathBuf>> {
        let memberships = read(Path::new("/proc/self/cgroup"))?;
        let mounts = read(Path::new("/proc/self/mountinfo"))?;
        let has_memory = |list: &str| list.split(',').any(|name| name == "memory");
        let folders_in = |mount: &str| {
            let fields = Vec::from_iter(mount.split(' '));
            let &[_, _, _, root, point, .., kind, _, options] = &fields[..] else { return None };
            let group = memberships.lines().find_map(|line| {
                let (controllers, group) = line.split_once(':')?.1.split_once(':')?;
                let is_it = match kind {
                    "cgroup" => has_memory(options) && has_memory(controllers),
                    _ => kind == "cgroup2" && controllers.is_empty(),
                };
                is_it.then_some(Path::new(group))
            })?;
            // A container may see only its own part of the tree.
            let below = group.strip_prefix(root).ok()?;
            Some(Vec::from_iter(below.ancestors().map(|group| Path::new(point).join(group))))
        };
        Some(mounts.lines().filter_map(folders_in).flatten().collect())
    }

    #[cfg(test)]
    mod tests {
        use super::*;

        const V1: &str = "40 36 0:36 / /cg/memory rw - cgroup cgroup rw,memory\n\
                          41 36 0:37 / /cg/cpu rw - cgroup cgroup rw,cpu";
        const V2: &str = "30 24 0:26 / /cg rw,nosuid shared:4 - cgroup2 cgroup2 rw";
        const CONTAINER: &str = "40 36 0:36 /docker/abc /cg/memory ro - cgroup cgroup rw,memory";

        fn available_with(mounts: &str, groups: &str, limits: &[(&str, &str)]) -> Option<u64> {
            let system = [
                ("/proc/meminfo", "MemTotal:  16 kB\nMemAvailable:   8 kB\n"),
                ("/proc/self/mountinfo", mounts),
                ("/proc/self/cgroup", groups),
            ];
            available(&|path| {
                let found = system.iter().chain(limits).find(|file| Path::new(file.0) == path);
                found.map(|file| file.1.to_owned())
            })
        }

        #[test]
        fn the_least_limit_of_the_own_group_and_those_above_it_holds() {
            let limits = [
                ("/cg/a/b/memory.max", "max\n"),
                ("/cg/a/memory.max", "3000\n"),
                ("/cg/other/memory.max", "10\n"),
                ("/cg/memory/job/memory.limit_in_bytes", "2000\n"),
                ("/cg/memory/memory.limit_in_bytes", "5000\n"),
            ];
            assert_eq!(available_with(V2, "0::/a/b\n", &limits), Some(3000));
            assert_eq!(available_with(V1, "2:cpu:/\n1:memory:/job\n0::/", &limits), Some(2000));
            assert_eq!(available_with(CONTAINER, "1:memory:/docker/abc\n", &limits), Some(5000));
            assert_eq!(available_with(V2, "0::/\n", &limits), Some(8192));
        }
    }
}
