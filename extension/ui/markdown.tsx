/** An agent's Markdown as elements. Raw HTML stays text, and nothing is loaded from anywhere. */
import { Lexer, type MarkedToken, type Token } from "marked";
import type { ComponentChild, JSX } from "preact";

function all(tokens: Token[] = []): ComponentChild[] {
  return (tokens as MarkedToken[]).map(one);
}

function one(token: MarkedToken): ComponentChild {
  switch (token.type) {
    case "paragraph":
      return <p>{all(token.tokens)}</p>;
    case "heading":
      return (
        <p>
          <strong>{all(token.tokens)}</strong>
        </p>
      );
    case "blockquote":
      return <blockquote>{all(token.tokens)}</blockquote>;
    case "list": {
      const items = token.items.map((item) => <li key={item.raw}>{all(item.tokens)}</li>);
      return token.ordered ? <ol start={Number(token.start)}>{items}</ol> : <ul>{items}</ul>;
    }
    case "code":
      return <pre>{token.text}</pre>;
    case "table":
      return <pre>{token.raw}</pre>;
    case "strong":
      return <strong>{all(token.tokens)}</strong>;
    case "em":
      return <em>{all(token.tokens)}</em>;
    case "del":
      return <del>{all(token.tokens)}</del>;
    case "codespan":
      return <code>{token.text}</code>;
    case "link":
      return /^https?:\/\//.test(token.href) ? (
        <a href={token.href} title={token.href} target="_blank" rel="noreferrer">
          {all(token.tokens)}
        </a>
      ) : (
        all(token.tokens)
      );
    case "br":
      return <br />;
    case "space":
      return null;
    case "text":
      return token.tokens ? all(token.tokens) : token.text;
    case "escape":
      return token.text;
    default:
      return token.raw;
  }
}

export function Markdown({ text }: { text: string }): JSX.Element {
  return (
    <div class="markdown" dir="auto">
      {all(Lexer.lex(text, { gfm: true, breaks: true }))}
    </div>
  );
}
