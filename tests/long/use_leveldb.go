//go:build ignore

// Keeps keys in the reverse order, with a comparator that LevelDB also calls from its own thread.
package main

import (
	"fmt"
	"strings"
	"sync"
	"syscall"

	. "subject/api"
)

type backwards struct{ threads sync.Map }

func (order *backwards) Compare(a, b *Leveldb_Slice) int32 {
	order.threads.Store(syscall.Gettid(), true)
	return must(b.Compare(a))
}

func (*backwards) Name() string                                  { return "backwards" }
func (*backwards) FindShortestSeparator(*string, *Leveldb_Slice) {}
func (*backwards) FindShortSuccessor(*string)                    {}

func slice(text string) *Leveldb_Slice {
	return must(Leveldb_Slice_new_string(text))
}

func describe(status *Leveldb_Status) string {
	defer status.Close()
	return must(status.ToString())
}

func succeed(status *Leveldb_Status, err error) {
	if text := describe(must(status, err)); text != "OK" {
		panic(text)
	}
}

func fill(db *Leveldb_DB) {
	options, batch := must(Leveldb_WriteOptions_new()), must(Leveldb_WriteBatch_new())
	for i := range 3000 {
		key, value := slice(fmt.Sprintf("key%04d", i)), slice(strings.Repeat("v", 100))
		succeed(db.Put(&options, key, value))
		closeAll(key, value)
	}
	last, key, binary := slice("key2999"), slice("a"), slice("\x00\xff\xc3")
	check(batch.Delete(last))
	check(batch.Put(key, binary))
	succeed(db.Write(&options, batch))
	check(db.CompactRange(nil, nil))
	closeAll(batch, last, key, binary)
}

func read(db *Leveldb_DB) {
	options, key, missing := must(Leveldb_ReadOptions_new()), slice("a"), slice("key2999")
	var value string
	succeed(db.Get(options, key, &value))
	fmt.Printf("%x %s\n", value, describe(must(db.Get(options, missing, &value))))
	cursor := Adopt(must(db.NewIterator(options)))
	check(cursor.SeekToFirst())
	first := must(cursor.Key())
	fmt.Print(must(first.ToString()))
	count := 0
	for ; must(cursor.Valid()); check(cursor.Next()) {
		count++
	}
	fmt.Println("", count)
	closeAll(first, cursor, options, key, missing)
}

func main() {
	order := new(backwards)
	comparator, options := must(Leveldb_Comparator_implement(order)), must(Leveldb_Options_new())
	options.SetComparator(comparator)
	options.SetCreate_if_missing(true)
	options.SetWrite_buffer_size(1 << 16)
	for _, use := range []func(*Leveldb_DB){fill, read} {
		var db *Leveldb_DB
		succeed(Leveldb_DB_Open(options, "data", &db))
		use(db)
		db.Close()
	}
	closeAll(options, comparator)
	threads := 0
	for range order.threads.Range {
		threads++
	}
	fmt.Println(threads > 1)
	checkLeaks()
}
