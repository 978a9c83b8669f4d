package aesenvelope

import (
	"bytes"
	"crypto/cipher"
	"io"
)

// wholeReader reads all of its source when it is first read from, and gives nothing out before that.
type wholeReader struct {
	source    io.Reader
	transform func([]byte) ([]byte, error)
	result    *bytes.Reader
	err       error
}

func (reader *wholeReader) Read(buffer []byte) (int, error) {
	if reader.result == nil {
		data, err := io.ReadAll(reader.source)
		if err == nil {
			data, err = reader.transform(data)
		}
		reader.result, reader.err = bytes.NewReader(data), err
	}
	if reader.err != nil {
		return 0, reader.err
	}
	return reader.result.Read(buffer)
}

// SealReader gives one envelope of all that the source holds. The block is one that Keep gave.
func SealReader(block cipher.Block, context []byte, source io.Reader) io.Reader {
	return &wholeReader{source: source, transform: func(data []byte) ([]byte, error) {
		return SealWith(block, context, data), nil
	}}
}

// OpenReader gives the message in the source's envelope, and reads other data with the old stream.
func OpenReader(block cipher.Block, context []byte, old cipher.Stream, source io.Reader) io.Reader {
	return &wholeReader{source: source, transform: func(data []byte) ([]byte, error) {
		if Is(data) {
			return OpenWith(block, context, data)
		}
		old.XORKeyStream(data, data)
		return data, nil
	}}
}
