import { defaultKeymap, history, historyKeymap } from '@codemirror/commands';
import { bracketMatching, indentOnInput } from '@codemirror/language';
import { type Diagnostic, lintGutter, setDiagnostics } from '@codemirror/lint';
import type { Text } from '@codemirror/state';
import {
  EditorView,
  highlightActiveLine,
  highlightSpecialChars,
  keymap,
  lineNumbers,
} from '@codemirror/view';
import type { VNode } from 'preact';
import { useEffect, useLayoutEffect, useRef } from 'preact/hooks';
import { LANGUAGES } from './languages.js';
import { withPlainLineEnds } from './line-ends.js';

/** Lines and columns count from 1. */
export interface Problem {
  line: number;
  column: number;
  /** By default, up to the line's end. */
  length?: number;
  message: string;
  isWarning?: boolean;
}

interface EditorProps {
  /** To start with. Another document needs another editor, so that Undo cannot bring one's text into the other. */
  text: string;
  /** Those of the present text. */
  problems: readonly Problem[] | undefined;
  /** Each new object puts the cursor there. */
  cursor: Pick<Problem, 'line' | 'column'> | undefined;
  onEdit(text: string): void;
  onSubmit(): void;
}

/** A new mark is brought into the editor's view, and the page stays where it is. */
const scrollToMarks = EditorView.scrollHandler.of((view, { from }, { y }) => {
  if (y !== 'center') return false;
  view.scrollDOM.scrollTop = view.lineBlockAt(from).top - view.scrollDOM.clientHeight / 3;
  return true;
});

function diagnosticOf(
  doc: Text,
  { line, column, length = Infinity, message, isWarning }: Problem,
): Diagnostic {
  const { from: start, to: end } = doc.line(Math.min(line, doc.lines));
  const from = Math.min(start + column - 1, end);
  return { from, to: Math.min(from + length, end), severity: isWarning ? 'warning' : 'error', message };
}

/** Tab is left to the browser, so the keyboard is never trapped. */
export function Editor(props: EditorProps): VNode {
  const { problems, cursor } = props;
  const host = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView | undefined>(undefined);
  const latest = useRef(props);
  latest.current = props;

  useLayoutEffect(() => {
    const submit = (): boolean => {
      latest.current.onSubmit();
      return true;
    };
    view.current = new EditorView({
      parent: host.current ?? undefined,
      doc: latest.current.text,
      extensions: [
        [
          lintGutter(),
          scrollToMarks,
          lineNumbers(),
          highlightActiveLine(),
          highlightSpecialChars(),
          EditorView.lineWrapping,
        ],
        [history(), bracketMatching(), indentOnInput(), LANGUAGES.wgsl],
        keymap.of([{ key: 'Mod-Enter', run: submit }, ...defaultKeymap, ...historyKeymap]),
        EditorView.clipboardInputFilter.of(withPlainLineEnds),
        EditorView.contentAttributes.of({ 'aria-label': 'WGSL shader' }),
        EditorView.updateListener.of(({ docChanged, state }) => {
          if (docChanged) latest.current.onEdit(state.doc.toString());
        }),
      ],
    });
    return () => view.current?.destroy();
  }, []);

  useEffect(() => {
    const editor = view.current;
    if (!editor) return;
    const diagnostics = (problems ?? []).map((problem) => diagnosticOf(editor.state.doc, problem));
    const effects = diagnostics
      .slice(0, 1)
      .map(({ from }) => EditorView.scrollIntoView(from, { y: 'center' }));
    editor.dispatch(setDiagnostics(editor.state, diagnostics), { effects });
  }, [problems]);

  // At once, so that the next key reaches the editor.
  useLayoutEffect(() => {
    const editor = view.current;
    if (!editor || !cursor) return;
    const { from } = diagnosticOf(editor.state.doc, { ...cursor, message: '' });
    editor.focus();
    editor.dispatch({
      selection: { anchor: from },
      effects: EditorView.scrollIntoView(from, { yMargin: 60 }),
    });
  }, [cursor]);

  return <div class="code editor" ref={host} />;
}
