/** The WebAssembly module in base64, written by the build. Being a module, it needs no loader. */
export declare const binary: string;
