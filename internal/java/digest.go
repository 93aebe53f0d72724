package java

import (
	"crypto/md5"
	"crypto/sha1"
	"crypto/sha256"
	"crypto/sha512"
)

// Algorithms returns the names of the digests that Step Functions offers.
func Algorithms() []string { return []string{"MD5", "SHA-1", "SHA-256", "SHA-384", "SHA-512"} }

// Digest returns the hash of data by one of the [Algorithms].
func Digest(algorithm string, data []byte) (sum []byte, ok bool) {
	switch algorithm {
	case "MD5":
		sum = new(md5.Sum(data))[:]
	case "SHA-1":
		sum = new(sha1.Sum(data))[:]
	case "SHA-256":
		sum = new(sha256.Sum256(data))[:]
	case "SHA-384":
		sum = new(sha512.Sum384(data))[:]
	case "SHA-512":
		sum = new(sha512.Sum512(data))[:]
	}
	return sum, sum != nil
}
