//go:build unix

package textfile

import (
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"syscall"

	"github.com/google/renameio/v2"
)

// replace puts a new file, with what change makes of the old one's bytes, in its place.
func replace(path string, change func([]byte) ([]byte, error)) (err error) {
	f, old, err := openLocked(path, 0)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	data, err := change(old)
	if err != nil {
		return err
	}
	info, err := f.Stat()
	if err != nil {
		return err
	}
	if err := writeOver(path, data, info.Sys().(*syscall.Stat_t)); err != nil {
		if cause, ok := errors.AsType[*fs.PathError](err); ok {
			err = cause.Err // the temporary file's name means nothing to the user
		}
		return fmt.Errorf("writing %s: %w", path, err)
	}
	return nil
}

func writeOver(path string, data []byte, owner *syscall.Stat_t) (err error) {
	if path, err = filepath.EvalSymlinks(path); err != nil {
		return err
	}
	pending, err := renameio.NewPendingFile(path, renameio.WithTempDir(filepath.Dir(path)), renameio.WithExistingPermissions())
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, pending.Cleanup()) }()
	if pending.Chown(int(owner.Uid), int(owner.Gid)) != nil {
		return errOwner
	}
	if _, err := pending.Write(data); err != nil {
		return err
	}
	return pending.CloseAtomicallyReplace()
}
