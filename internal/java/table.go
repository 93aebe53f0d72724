package java

import (
	"math/bits"
	"slices"
)

// A table is the number of a HashMap's buckets, a power of two. It grows as that of Java 17 does.
type table int

const (
	defaultTable table = 16 // of a new HashMap or HashSet

	// A bucket that gets more than longestChain keys makes a table smaller than
	// treeTable double. In any other it becomes a tree, whose order is not imitated.
	longestChain       = 8
	treeTable    table = 64
)

// tableFor returns the table of a copy of a map with n keys.
func tableFor(n int) table { return 1 << bits.Len(uint(n*4/3)) }

func (t table) bucket(hash uint32) uint32 { return (hash ^ hash>>16) & uint32(t-1) }

// holding returns t, doubled until n keys fill at most 75% of it.
func (t table) holding(n int) table {
	for n > int(t)*3/4 {
		t *= 2
	}
	return t
}

// put returns what t grows to as the keys with hashes[from:] join those before them.
func (t table) put(hashes []uint32, from int) table {
	for i := max(from, longestChain); i < len(hashes) && t < treeTable; i++ {
		t = t.holding(i)
		if t < treeTable && t.chain(hashes[:i], hashes[i]) >= longestChain {
			t *= 2
		}
	}
	return t.holding(len(hashes))
}

// chain returns how many of the hashes are in the same bucket as the given one.
func (t table) chain(hashes []uint32, hash uint32) (n int) {
	for _, other := range hashes {
		if t.bucket(other) == t.bucket(hash) {
			n++
		}
	}
	return n
}

func appendHashes[T any](dst []uint32, items []T, hash func(T) uint32) []uint32 {
	dst = slices.Grow(dst, len(items))
	for _, item := range items {
		dst = append(dst, hash(item))
	}
	return dst
}

// inBucketOrder returns items, in the memory of room if it is enough, as a HashMap
// iterates them: by bucket, and within a bucket by arrival.
func inBucketOrder[T any](room, items []T, hashes []uint32, t table) []T {
	var small [defaultTable + 1]uint32
	starts := small[:]
	if t > defaultTable {
		starts = make([]uint32, t+1)
	}
	for _, hash := range hashes {
		starts[t.bucket(hash)+1]++
	}
	for i := range t {
		starts[i+1] += starts[i]
	}
	ordered := slices.Grow(room[:0], len(items))[:len(items)]
	for i, item := range items {
		start := &starts[t.bucket(hashes[i])]
		ordered[*start] = item
		*start++
	}
	return ordered
}
