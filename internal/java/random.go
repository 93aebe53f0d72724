package java

import (
	"encoding/binary"
	"encoding/hex"
	"math/rand/v2"
)

// A generator is the state of a java.util.Random.
type generator uint64

const multiplier, stateBits = 0x5DEECE66D, 48

func seeded(seed int64) generator { return generator(seed) ^ multiplier }

func (g *generator) next(bits int) int64 {
	*g = (*g*multiplier + 11) & (1<<stateBits - 1)
	return int64(*g >> (stateBits - bits))
}

// NextInt returns new java.util.Random(seed).nextInt(bound). Bound is positive.
func NextInt(seed int64, bound int32) int32 {
	for g := seeded(seed); ; {
		r := int32(g.next(31))
		if bound&(bound-1) == 0 {
			return int32(int64(bound) * int64(r) >> 31)
		}
		if n := r % bound; r-n+bound-1 >= 0 { // overflow marks the uneven tail
			return n
		}
	}
}

// NextDouble returns new java.util.Random(seed).nextDouble().
func NextDouble(seed int64) float64 {
	g := seeded(seed)
	high := g.next(26)
	return float64(high<<27+g.next(27)) / (1 << 53)
}

// AppendUUID appends a random version 4 UUID.
func AppendUUID(dst []byte, random *rand.Rand) []byte {
	var id [16]byte
	binary.BigEndian.PutUint64(id[:], random.Uint64()&^0xF000|0x4000) // version 4
	binary.BigEndian.PutUint64(id[8:], random.Uint64()>>2|1<<63)      // variant 1
	dst = hex.AppendEncode(dst, id[:4])
	for _, group := range [][]byte{id[4:6], id[6:8], id[8:10], id[10:]} {
		dst = hex.AppendEncode(append(dst, '-'), group)
	}
	return dst
}
