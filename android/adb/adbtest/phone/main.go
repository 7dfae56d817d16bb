// Command phone serves a folder as a phone until its standard input ends. It prints the serial.
package main

import (
	"fmt"
	"io"
	"log"
	"os"

	"layoutdelta/android/adb/adbtest"
)

func main() {
	phone, err := adbtest.NewPhone(os.Args[1])
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(phone.Serial())
	_, _ = io.Copy(io.Discard, os.Stdin)
}
