//go:build unix

package textfile_test

import (
	"os"
	"sync"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/sfnx/sfnx/internal/textfile"
)

func addX(text string) (string, error) { return text + "x", nil }

func TestEditKeepsTheLinkOwnerAndMode(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("file", []byte("a"), 0o600))
	require.NoError(t, os.Chmod("file", 0o664))
	require.NoError(t, os.Symlink("file", "link"))
	if os.Getuid() == 0 {
		require.NoError(t, os.Chown("file", 1234, 5678))
	}
	identity := func() []any {
		info, err := os.Lstat("file")
		require.NoError(t, err)
		owner := info.Sys().(*syscall.Stat_t)
		return []any{info.Mode(), owner.Uid, owner.Gid}
	}
	before := identity()
	require.NoError(t, textfile.Edit("link", addX))
	assert.Equal(t, before, identity())
	text, err := textfile.Read("file")
	require.NoError(t, err)
	assert.Equal(t, "ax", text)
	assert.Equal(t, []string{"file", "link"}, listed(textfile.Walk(".")))
}

func TestEditsAndAppendsTakeTurns(t *testing.T) {
	const pairs = 20
	t.Chdir(t.TempDir())
	require.NoError(t, os.WriteFile("file", nil, 0o600))
	var wg sync.WaitGroup
	for range pairs {
		wg.Go(func() { assert.NoError(t, textfile.Edit("file", addX)) })
		wg.Go(func() { assert.NoError(t, textfile.Append("file", func(string) (string, error) { return "y", nil })) })
	}
	wg.Wait()
	text, err := textfile.Read("file")
	require.NoError(t, err)
	assert.Len(t, text, 2*pairs)
}

func TestOnlyAWritableRegularFileIsEdited(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, syscall.Mkfifo("fifo", 0o600))
	require.NoError(t, os.WriteFile("read-only", nil, 0o400))
	for _, name := range []string{"fifo", "read-only", "."} {
		assert.ErrorContains(t, textfile.Edit(name, addX), "not a writable regular file")
		assert.ErrorContains(t, textfile.Append(name, addX), "not a writable regular file")
	}
}
