//go:build !unix

package textfile

// replace declines: on Windows a new file would lose the old one's owner and access list.
func replace(string, func([]byte) ([]byte, error)) error { return errOwner }
