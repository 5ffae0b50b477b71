// Answers each argument on a line. See scenarios.py.
package main

import (
	"fmt"
	"os"
	"strings"
	"sync"
	"sync/atomic"

	"subject/toy"
)

func race() int32 {
	var total atomic.Int32
	var group sync.WaitGroup
	for range 8 {
		group.Go(func() {
			var sum int32
			for range 1000 {
				sum = toy.Toy_add(sum, 1)
			}
			total.Add(sum)
		})
	}
	group.Wait()
	return total.Load()
}

func answer(question, name, path string) any {
	digits := map[bool]int{true: 1}
	switch question {
	case "has_library":
		return digits[toy.HasLibrary(name)]
	case "has_function":
		return digits[toy.HasFunction(name)]
	case "load":
		if err := toy.LoadLibrary(name, path); err != nil {
			return err
		}
		return "loaded"
	case "start":
		return int(toy.Toy_start())
	case "newer":
		return int(toy.Toy_newer())
	case "describe":
		return toy.GoString(toy.Toy_describe(0))
	case "copy":
		return toy.Toy_copy()
	case "absent":
		return toy.Toy_absent()
	case "count":
		*toy.Toy_counter()++
		return *toy.Toy_counter()
	case "scale":
		return toy.Toy_scale(7)
	case "group":
		return toy.Toy_group()
	case "race":
		return race()
	case "drv_start":
		return toy.Drv_start()
	case "drv_describe":
		var text *byte
		status := toy.Drv_describe(0, &text)
		return fmt.Sprint(status, " ", toy.GoString(text))
	}
	panic(question)
}

func main() {
	for _, argument := range os.Args[1:] {
		words := strings.Split(argument+",,", ",")
		fmt.Println(answer(words[0], words[1], words[2]))
	}
}
