package checkout

import (
	"encoding/binary"
	"io/fs"
	"runtime"
	"slices"
	"sync"
	"syscall"

	"golang.org/x/sys/unix"
)

// maxWatches leaves most of the user's allowance to their editor and dev server.
const maxWatches = 2000

// localSystems are the file systems whose every change goes through this kernel.
var localSystems = []uint32{unix.EXT4_SUPER_MAGIC, unix.BTRFS_SUPER_MAGIC, unix.XFS_SUPER_MAGIC, unix.TMPFS_MAGIC, unix.OVERLAYFS_SUPER_MAGIC}

// watch knows in which folders nothing has been written. The kernel queues an event before the write
// returns, so nothing is waited for.
type watch struct {
	fd int // -1 if the system gives none

	mu sync.Mutex // guards the fields below
	// calms has the present calm of each watched folder, by the kernel's number for the folder.
	calms map[int]calm
	last  calm
}

func newWatch() *watch {
	fd, err := unix.InotifyInit1(unix.IN_NONBLOCK | unix.IN_CLOEXEC)
	w := &watch{fd: fd, calms: map[int]calm{}}
	if err == nil {
		runtime.AddCleanup(w, func(fd int) { _ = unix.Close(fd) }, fd)
	}
	return w
}

// catchUp ends the calm of each folder that has been written in.
func (w *watch) catchUp() {
	w.mu.Lock()
	defer w.mu.Unlock()
	buffer := make([]byte, 16<<10)
	for {
		n, err := unix.Read(w.fd, buffer)
		if err != nil {
			return
		}
		for events := buffer[:n]; len(events) > 0; events = events[unix.SizeofInotifyEvent+binary.NativeEndian.Uint32(events[12:]):] {
			switch folder, mask := int(binary.NativeEndian.Uint32(events)), binary.NativeEndian.Uint32(events[4:]); {
			case mask&unix.IN_Q_OVERFLOW != 0:
				for folder := range w.calms {
					w.calms[folder] = 0
				}
			case mask&unix.IN_IGNORED != 0:
				delete(w.calms, folder)
			default:
				w.calms[folder] = 0
			}
		}
	}
}

// calmOf returns the calm of whatever folder is now at a path.
func (w *watch) calmOf(dir string) calm {
	const writes = unix.IN_MODIFY | unix.IN_CLOSE_WRITE | unix.IN_ATTRIB | unix.IN_CREATE | unix.IN_DELETE | unix.IN_MOVE
	var system unix.Statfs_t
	if unix.Statfs(dir, &system) != nil || !slices.Contains(localSystems, uint32(system.Type)) {
		return 0
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	folder, err := unix.InotifyAddWatch(w.fd, dir, writes)
	if err != nil {
		return 0
	}
	if now, known := w.calms[folder]; !known && len(w.calms) >= maxWatches {
		_, _ = unix.InotifyRmWatch(w.fd, uint32(folder))
	} else if now == 0 {
		w.last++
		w.calms[folder] = w.last
	}
	return w.calms[folder]
}

// isWatchable reports whether a file has no second name, by which it could be written unheard.
func isWatchable(info fs.FileInfo) bool { return info.Sys().(*syscall.Stat_t).Nlink == 1 }
