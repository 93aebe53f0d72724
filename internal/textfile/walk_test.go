//go:build unix

package textfile_test

import (
	"errors"
	"io/fs"
	"iter"
	"os"
	"path/filepath"
	"syscall"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/textfile"
)

// listed returns the path of each file, and the message of each error.
func listed(walk iter.Seq2[string, error]) (lines []string) {
	for name, err := range walk {
		if err != nil {
			name = err.Error()
		}
		lines = append(lines, name)
	}
	return lines
}

func TestWalk(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, name := range []string{"in/.dot", "in/._a", "in/a", "in/sub/b", "in/.git/c", "in/node_modules/d", "out/deep/e"} {
		require.NoError(t, os.MkdirAll(filepath.Dir(name), 0o700))
		require.NoError(t, os.WriteFile(name, nil, 0o600))
	}
	require.NoError(t, syscall.Mkfifo("in/fifo", 0o600))
	for link, target := range map[string]string{
		"in/.#a": "user@host.1", "in/broken": "nowhere", "in/loop": "loop", "in/file": "a", "in/pipe": "fifo",
		"in/alias": "sub", "in/sub/up": "..", "in/linked": "../out", "in/twice": "../out/deep", "out/back": "../in",
	} {
		require.NoError(t, os.Symlink(target, link))
	}
	t.Chdir("in")
	want := []string{".dot", "a", "follow broken: file does not exist", "file", "follow loop: file does not exist", "sub/b", "linked/deep/e"}
	assert.Equal(t, want, listed(textfile.Walk(".")))
	assert.Equal(t, want, listed(textfile.WalkFS(os.DirFS("."))))
	assert.Equal(t, "linked/deep/e", listed(textfile.Walk("linked"))[0])
	for _, err := range textfile.Walk(".") { // a caller may stop early
		assert.NoError(t, err)
		break
	}
}

// closedFolder is a file system whose folder "closed" cannot be listed.
type closedFolder struct{ fstest.MapFS }

func (c closedFolder) ReadDir(name string) ([]fs.DirEntry, error) {
	if name == "closed" {
		return nil, errors.New("it is closed")
	}
	return c.MapFS.ReadDir(name)
}

func TestWalkGoesOnAfterAnError(t *testing.T) {
	fsys := closedFolder{fstest.MapFS{"closed/a": {}, "open/b": {}, "cycle": {Mode: fs.ModeSymlink, Data: []byte(".")}}}
	assert.Equal(t, []string{"it is closed", "open/b", "follow cycle: unsupported operation"}, listed(textfile.WalkFS(fsys)))
}
