package textfile

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"

	"github.com/rogpeppe/go-internal/lockedfile"
	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/unicode"

	"github.com/sfnx/sfnx/internal/wording"
	"github.com/sfnx/sfnx/value"
)

// Edit replaces the text of a file with what edit makes of it. It follows links, and
// the file keeps its encoding, owner and permissions. Calls of Edit and [Append] on
// one file take turns, in all processes. The function may be called twice.
//
// The file is replaced in one step. Where a new file could not have the same owner,
// it is rewritten in place.
func Edit(path string, edit func(text string) (string, error)) error {
	change := func(old []byte) ([]byte, error) { return editEncoded(path, old, edit) }
	err := replace(path, change)
	if errors.Is(err, errOwner) {
		return lockedfile.Transform(path, change)
	}
	return err
}

// Write is like [Edit] for a text that does not depend on the old one. It creates the
// file if need be.
func Write(path, text string) error {
	if _, err := os.Stat(path); errors.Is(err, fs.ErrNotExist) {
		if err := Append(path, func(string) (string, error) { return "", nil }); err != nil {
			return err
		}
	}
	return Edit(path, func(string) (string, error) { return text, nil })
}

// Create writes a new file. If one is there, the error wraps fs.ErrExist.
func Create(path, text string) error {
	f, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o666)
	if err != nil {
		return err
	}
	_, err = f.WriteString(text)
	if err = errors.Join(err, f.Close()); err != nil {
		return errors.Join(err, os.Remove(path))
	}
	return nil
}

var errOwner = errors.New("a new file cannot have the same owner")

// Append is like [Edit], but adds what more returns to the end of the file, which it
// creates if need be. It makes no temporary file.
func Append(path string, more func(text string) (string, error)) (err error) {
	f, old, err := openLocked(path, os.O_CREATE)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, f.Close()) }()
	data, err := editEncoded(path, old, func(text string) (string, error) {
		added, err := more(text)
		return text + added, err
	})
	if err != nil {
		return err
	}
	if _, err := f.Write(data[len(old):]); err != nil {
		return errors.Join(err, f.Truncate(int64(len(old))))
	}
	return f.Sync()
}

// openLocked opens a file for writing once no one else holds it, and reads it.
func openLocked(path string, flag int) (*lockedfile.File, []byte, error) {
	if info, err := os.Stat(path); err == nil && (!info.Mode().IsRegular() || info.Mode()&0o200 == 0) {
		return nil, nil, fmt.Errorf("%s: not a writable regular file", path)
	}
	f, err := lockedfile.OpenFile(path, os.O_RDWR|flag, 0o666)
	if err != nil {
		return nil, nil, err
	}
	locked, err := f.Stat()
	current, statErr := os.Stat(path)
	if err = errors.Join(err, statErr); err == nil && !os.SameFile(locked, current) {
		_ = f.Close() // the one who held it has replaced it
		return openLocked(path, flag)
	}
	var data []byte
	if err == nil && locked.Size() > value.DefaultMaxBytes {
		err = tooLarge(path)
	} else if err == nil {
		data, err = io.ReadAll(f)
	}
	if err != nil {
		return nil, nil, errors.Join(err, f.Close())
	}
	return f, data, nil
}

// editEncoded edits the text in a file's bytes. It fails rather than lose a byte, or
// give what [Read] would refuse.
func editEncoded(path string, old []byte, edit func(string) (string, error)) ([]byte, error) {
	encoder := encodingOf(old).NewEncoder()
	text, err := ReadAll(bytes.NewReader(old))
	if err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	if again, err := encoder.String(text); text != "" && (err != nil || again != string(old)) {
		return nil, fmt.Errorf("%s: some of its bytes are not valid text, and would be lost", path)
	}
	switch text, err = edit(text); {
	case err != nil:
		return nil, err
	case len(text) > value.DefaultMaxBytes:
		return nil, tooLarge(path)
	}
	return encoder.Bytes([]byte(text))
}

func tooLarge(path string) error {
	return &fs.PathError{Op: "write", Path: path, Err: fmt.Errorf("%w: it would be larger than %s", value.ErrLimit, wording.Bytes(value.DefaultMaxBytes))}
}

func encodingOf(data []byte) encoding.Encoding {
	switch {
	case bytes.HasPrefix(data, []byte("\xEF\xBB\xBF")):
		return unicode.UTF8BOM
	case bytes.HasPrefix(data, []byte("\xFF\xFE")):
		return unicode.UTF16(unicode.LittleEndian, unicode.UseBOM)
	case bytes.HasPrefix(data, []byte("\xFE\xFF")):
		return unicode.UTF16(unicode.BigEndian, unicode.UseBOM)
	}
	return encoding.Nop
}
