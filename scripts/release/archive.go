package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"time"
)

// stamp dates every member, so that the same sources give the same checksums.
func stamp() time.Time { return time.Date(2026, time.January, 1, 0, 0, 0, 0, time.UTC) }

func zipFile(top string, members []member) ([]byte, error) {
	var buffer bytes.Buffer
	archive := zip.NewWriter(&buffer)
	for _, m := range members {
		header := &zip.FileHeader{Name: top + "/" + m.name, Method: zip.Deflate, Modified: stamp()}
		header.SetMode(m.mode)
		w, err := archive.CreateHeader(header)
		if err != nil {
			return nil, err
		}
		if _, err := w.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := archive.Close()
	return buffer.Bytes(), err
}

func tarball(top string, members []member) ([]byte, error) {
	var buffer bytes.Buffer
	compressed := gzip.NewWriter(&buffer)
	archive := tar.NewWriter(compressed)
	for _, m := range members {
		header := &tar.Header{Name: top + "/" + m.name, Size: int64(len(m.data)), Mode: int64(m.mode), ModTime: stamp()}
		if err := archive.WriteHeader(header); err != nil {
			return nil, err
		}
		if _, err := archive.Write(m.data); err != nil {
			return nil, err
		}
	}
	err := errors.Join(archive.Close(), compressed.Close())
	return buffer.Bytes(), err
}
