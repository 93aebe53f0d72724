//go:build unix

package main

import (
	"os"
	"os/signal"
	"syscall"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestASignalIsHeldUntilTheFileIsWritten(t *testing.T) {
	assert.Nil(t, holdSignals(func() {}))
	for _, sent := range []syscall.Signal{syscall.SIGINT, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT, syscall.SIGABRT} {
		delivered := make(chan os.Signal, 1)
		signal.Notify(delivered, sent)
		held := holdSignals(func() {
			require.NoError(t, syscall.Kill(os.Getpid(), sent))
			<-delivered
		})
		signal.Stop(delivered)
		assert.Equal(t, sent, held)
	}
}
