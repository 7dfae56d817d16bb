package cdp

import (
	"bufio"
	"errors"
	"os"
	"os/exec"
	"time"
)

const writeTimeout = 10 * time.Second

// pipe ends each message with a zero byte. The browser exits when it closes, however we ended.
type pipe struct {
	commands, answers *os.File
	reader            *bufio.Reader
}

// Start starts a browser with its debugging pipe, and returns our end.
func Start(cmd *exec.Cmd) (Stream, error) {
	theirCommands, commands, err := os.Pipe()
	if err != nil {
		return nil, err
	}
	defer theirCommands.Close()
	answers, theirAnswers, err := os.Pipe()
	if err != nil {
		return nil, errors.Join(err, commands.Close())
	}
	defer theirAnswers.Close()
	p := &pipe{commands, answers, bufio.NewReaderSize(answers, 64<<10)}
	cmd.Args = append(cmd.Args, "--remote-debugging-pipe")
	if err = inherit(cmd, theirCommands, theirAnswers); err == nil {
		err = cmd.Start()
	}
	if err != nil {
		return nil, errors.Join(err, p.Close())
	}
	return p, nil
}

func (p *pipe) Read() ([]byte, error) {
	message, err := p.reader.ReadBytes(0)
	if err != nil {
		return nil, err
	}
	return message[:len(message)-1], nil
}

func (p *pipe) Write(message []byte) error {
	_ = p.commands.SetWriteDeadline(time.Now().Add(writeTimeout)) // Windows has none for pipes
	_, err := p.commands.Write(append(message, 0))
	return err
}

func (p *pipe) Close() error { return errors.Join(p.commands.Close(), p.answers.Close()) }
