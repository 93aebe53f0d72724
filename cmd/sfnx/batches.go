package main

import (
	"bufio"
	"bytes"
	"context"
	"errors"
	"io"

	"github.com/sfnx/sfnx/internal/textfile"
	"github.com/sfnx/sfnx/value"
)

const (
	batchBytes    = 128 << 10 // of input, about, at most
	smallestBatch = 1 << 10
	mostHeld      = 1 << 20 // bytes of results; past that, a worker waits until they are written
	problemBytes  = 1 << 10 // about what a lineProblem keeps alive
)

// A batch is a run of whole lines, and then their results.
type batch struct {
	first    int // the number of its first line
	in, out  []byte
	tooLong  bool // it stands for one line past the limit
	problems []lineProblem

	quota   int // the bytes of input to take: few enough that its worker should not have to wait
	written int // the bytes of results that are already written

	done     chan struct{} // its worker has finished
	handover chan struct{} // passes it from its worker to the writer, and back
}

func newBatch() *batch {
	return &batch{quota: smallestBatch, done: make(chan struct{}, 1), handover: make(chan struct{})}
}

// held returns about how much memory the unwritten results take.
func (b *batch) held() int { return len(b.out) + problemBytes*len(b.problems) }

// awaitWrite waits until the results so far are written. It reports false if ctx ends first.
func (b *batch) awaitWrite(ctx context.Context) bool {
	select {
	case b.handover <- struct{}{}:
		<-b.handover
		return true
	case <-ctx.Done():
		return false
	}
}

// drain writes the results whenever the worker waits, and once it has finished.
func (b *batch) drain(write func(*batch) error) (err error) {
	for finished := false; !finished && err == nil; {
		select {
		case <-b.handover:
		case <-b.done:
			finished = true
		}
		err = write(b)
		b.written += b.held()
		clear(b.problems)
		b.out, b.problems = b.out[:0], b.problems[:0]
		if !finished {
			b.handover <- struct{}{}
		}
	}
	return err
}

// recycle readies a drained batch for more lines, taking them to be like its last.
func (b *batch) recycle() {
	growth := 1 + b.written/max(len(b.in), 1)
	b.quota = min(max(mostHeld/2/growth, smallestBatch), batchBytes)
	b.written = 0
	if cap(b.in)+cap(b.out) > 64*batchBytes {
		b.in, b.out = nil, nil
	}
}

// readHook calls a function before each read, which may block.
type readHook struct {
	io.Reader
	before func()
}

func (r readHook) Read(p []byte) (int, error) {
	r.before()
	return r.Reader.Read(p)
}

// cutLines fills batches and sends each on, in exchange for an empty one or nil
// to stop. It sends whatever lines it has before it waits for more.
func cutLines(input io.Reader, b *batch, send func(*batch) *batch) error {
	b.first = 1
	whole, lines := 0, 0 // the bytes of b.in that are whole lines, and their number
	flush := func() {
		if lines == 0 || b == nil {
			return
		}
		full, rest := b, bytes.Clone(b.in[whole:])
		next := full.first + lines
		full.in = full.in[:whole]
		if b = send(full); b != nil {
			b.first = next
			b.in = append(b.in[:0], rest...)
			b.tooLong = false
		}
		whole, lines = 0, 0
	}
	r := textfile.NewReader(bufio.NewReaderSize(readHook{input, flush}, batchBytes))
	chunk := make([]byte, 16<<10)
	for b != nil {
		n, err := r.Read(chunk[:min(len(chunk), b.quota)])
		if b == nil {
			return nil
		}
		data := chunk[:n]
		if end := bytes.IndexByte(data, '\n'); b.tooLong && end >= 0 {
			lines, data = 1, data[end+1:]
			flush()
			if b == nil {
				return nil
			}
		}
		if !b.tooLong {
			// Count comes first, since it is many times faster than LastIndexByte on a chunk with no line end.
			if ends := bytes.Count(data, []byte{'\n'}); ends > 0 {
				whole, lines = len(b.in)+bytes.LastIndexByte(data, '\n')+1, lines+ends
			}
			b.in = append(b.in, data...)
			if lines == 0 && len(b.in) > value.DefaultMaxBytes+len("\r") {
				b.in, b.tooLong = nil, true
			}
		}
		if err != nil {
			whole, lines = len(b.in), lines+1
			flush()
			if errors.Is(err, io.EOF) {
				return nil
			}
			return err
		}
		if len(b.in) >= b.quota {
			flush()
		}
	}
	return nil
}
