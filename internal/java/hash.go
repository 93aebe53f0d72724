package java

import (
	"cmp"
	"hash/maphash"
	"math"
	"math/big"
	"math/bits"
	"slices"
	"unicode/utf16"

	"github.com/sfnx/sfnx/value"
)

// MapOrder returns items in the order of a new HashMap of their distinct keys.
func MapOrder[T any](items []T, key func(T) string) []T {
	var room [defaultTable]uint32
	hashes := appendHashes(room[:0], items, func(item T) uint32 { return stringHash(key(item)) })
	return inBucketOrder(nil, items, hashes, defaultTable.put(hashes, 0))
}

// Merge returns the map m after m = new HashMap<>(a); m.putAll(b).
func Merge(a, b value.Value) value.Value {
	var room, orderedRoom [defaultTable / 2]value.Member
	members := slices.Grow(room[:0], a.Len()+b.Len())
	for key, member := range a.Members() {
		members = append(members, value.Member{Key: key, Value: member})
	}
	for key, member := range b.Members() {
		if _, i := a.Find(key); i >= 0 {
			members[i].Value = member
		} else {
			members = append(members, value.Member{Key: key, Value: member})
		}
	}
	var hashRoom [defaultTable]uint32
	hashes := appendHashes(hashRoom[:0], members, func(m value.Member) uint32 { return stringHash(m.Key) })
	t := tableFor(cmp.Or(a.Len(), b.Len())) // the first map put into an empty table sizes it
	t = t.put(hashes[:a.Len()], 0).holding(b.Len()).put(hashes, a.Len())
	return value.Object(inBucketOrder(orderedRoom[:0], members, hashes, t)...)
}

// Distinct returns an array's elements as a HashSet of them iterates.
func Distinct(array value.Value) value.Value {
	// Java's hashes are easy to make collide, so they decide only the order.
	seed := maphash.MakeSeed()
	slots := make([]uint32, 2<<bits.Len(uint(array.Len()))) // 1 + an index of distinct
	distinct := make([]value.Value, 0, min(array.Len(), 1024))
	for _, element := range array.Elements() {
		for h := fingerprint(seed, element); ; h++ {
			slot := &slots[h&uint64(len(slots)-1)]
			if *slot == 0 {
				distinct = append(distinct, element)
				*slot = uint32(len(distinct))
				break
			}
			if equals(distinct[*slot-1], element) {
				break
			}
		}
	}
	var room [defaultTable]uint32
	hashes := appendHashes(room[:0], distinct, hashCode)
	return value.ArrayOf(inBucketOrder(nil, distinct, hashes, defaultTable.put(hashes, 0)))
}

// numberKey returns what identifies a number: an integer's digits, or the bits
// of a double.
func numberKey(v value.Value) (digits string, double uint64) {
	switch {
	case !v.IsInteger():
		return "", math.Float64bits(v.Float64())
	case v.Text() == "-0":
		return "0", 0
	}
	return v.Text(), 0
}

// equals is Java's deep equality: member order is ignored, and 1 is not 1.0.
func equals(a, b value.Value) bool {
	if a.Kind() != b.Kind() || a.Len() != b.Len() {
		return false
	}
	if a.Kind() == value.KindNumber && a.Text() != b.Text() {
		digitsA, doubleA := numberKey(a)
		digitsB, doubleB := numberKey(b)
		return digitsA == digitsB && doubleA == doubleB
	}
	if !a.Kind().IsContainer() {
		return a.Equal(b)
	}
	for i, element := range a.Elements() {
		if !equals(element, b.Index(i)) {
			return false
		}
	}
	for key, member := range a.Members() {
		if other, ok := b.Get(key); !ok || !equals(member, other) {
			return false
		}
	}
	return true
}

// fingerprint is a strong hash that agrees with equals.
func fingerprint(seed maphash.Seed, v value.Value) uint64 {
	h := uint64(v.Kind())
	switch v.Kind() {
	case value.KindNumber:
		digits, double := numberKey(v)
		if digits == "" {
			return maphash.Comparable(seed, double)
		}
		return h + maphash.String(seed, digits)
	case value.KindArray:
		for _, element := range v.Elements() {
			h = maphash.Comparable(seed, [2]uint64{h, fingerprint(seed, element)})
		}
		return h
	case value.KindObject:
		for key, member := range v.Members() {
			h += maphash.Comparable(seed, [2]uint64{maphash.String(seed, key), fingerprint(seed, member)})
		}
		return h
	}
	return h + maphash.String(seed, v.Text())
}

func hashCode(v value.Value) (h uint32) {
	switch v.Kind() {
	case value.KindBool:
		if v.Bool() {
			return 1231
		}
		return 1237
	case value.KindNumber:
		return numberHash(v)
	case value.KindString:
		return stringHash(v.Text())
	case value.KindArray:
		h = 1
		for _, element := range v.Elements() {
			h = 31*h + hashCode(element)
		}
	case value.KindObject:
		for key, member := range v.Members() {
			h += stringHash(key) ^ hashCode(member)
		}
	}
	return h
}

func stringHash(s string) (h uint32) {
	for _, r := range s {
		if r > 0xFFFF {
			high, low := utf16.EncodeRune(r)
			h, r = 31*h+uint32(high), low
		}
		h = 31*h + uint32(r)
	}
	return h
}

// numberHash is the hash of the Integer, Long, Double or BigInteger that Jackson reads.
func numberHash(v value.Value) (h uint32) {
	if n, ok := v.Int64(); ok {
		if n == int64(int32(n)) {
			return uint32(n)
		}
		return uint32(n) ^ uint32(n>>32)
	}
	if !v.IsInteger() {
		double := math.Float64bits(v.Float64())
		return uint32(double) ^ uint32(double>>32)
	}
	const longest = 1000 // Jackson reads no more digits, and converting them is quadratic
	n, _ := new(big.Int).SetString(v.Text()[:min(v.Size(), longest)], 10)
	magnitude := n.FillBytes(make([]byte, (n.BitLen()+31)/32*4))
	for word := range slices.Chunk(magnitude, 4) {
		h = 31*h + (uint32(word[0])<<24 | uint32(word[1])<<16 | uint32(word[2])<<8 | uint32(word[3]))
	}
	return h * uint32(n.Sign())
}
