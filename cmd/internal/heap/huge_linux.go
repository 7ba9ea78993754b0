package heap

import "syscall"

// hugeBytes is how much of the heap asks for huge pages.
const hugeBytes = 256 << 20

// preferHugePages spares a build most of its page faults. Many kernels give huge pages only
// where they are asked for, and Go does not ask. So this asks for a stretch of the heap and
// drops it again, for what is allocated next. A kernel that declines loses us nothing.
func preferHugePages() {
	_ = syscall.Madvise(untouched(hugeBytes), syscall.MADV_HUGEPAGE)
}
