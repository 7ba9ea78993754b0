//go:build unix

package git

import (
	"os/exec"
	"syscall"
)

// setApart starts git in a session of its own. There ssh has no terminal to ask on, and its helpers end with it.
func setApart(command *exec.Cmd) {
	command.SysProcAttr = &syscall.SysProcAttr{Setsid: true}
	command.Cancel = func() error { return syscall.Kill(-command.Process.Pid, syscall.SIGKILL) }
}
