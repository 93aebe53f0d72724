//go:build unix

package main

import (
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestAPipeInAFolderIsLeftOut(t *testing.T) {
	folder := t.TempDir()
	writeFile(t, folder, "a.asl.yaml", smallMachine)
	writeFile(t, folder, "a.txtar", "-- case a --\n-- machine --\n@a.asl.yaml\n-- want --\n{}\n")
	for _, name := range []string{"pipe.asl.json", "pipe.txtar"} {
		require.NoError(t, syscall.Mkfifo(filepath.Join(folder, name), 0o600))
	}
	for command, want := range map[string]string{"check": "1 state machine: 0 refused, 0 fails, 0 suspect\n", "test": "1 passed, 0 failed\n"} {
		stdout, stderr, status := run(t, strings.NewReader(""), command, folder)
		assert.Equal(t, want, stdout+stderr)
		assert.Zero(t, status)
	}
}
