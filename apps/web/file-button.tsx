import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { Icon } from '../shared/index.js';

interface FileButtonProps {
  look?: 'quiet';
  multiple?: boolean;
  onFiles: (files: File[]) => void;
  children: string;
}

export function FileButton({ look, multiple, onFiles, children }: FileButtonProps): JSX.Element {
  const picker = useRef<HTMLInputElement>(null);
  return (
    <>
      <button type="button" class={`button ${look ?? ''}`} onClick={() => picker.current?.click()}>
        <Icon name="file" />
        {children}
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        multiple={multiple}
        onChange={({ currentTarget }) => {
          if (currentTarget.files?.length) onFiles([...currentTarget.files]);
          // The same file can then be chosen again.
          currentTarget.value = '';
        }}
      />
    </>
  );
}
