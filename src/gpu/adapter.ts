/** Whether the adapter runs on the CPU. */
export function isSoftwareAdapter(info: GPUAdapterInfo): boolean {
  return (
    info.isFallbackAdapter ||
    /swiftshader|llvmpipe|basic render/i.test(`${info.architecture} ${info.device} ${info.description}`)
  );
}

/** The adapter's name, saying whether it is software. */
export function describeAdapter(info: GPUAdapterInfo): string {
  const parts = [info.vendor, info.architecture, isSoftwareAdapter(info) ? '' : info.device];
  const name = parts.filter(Boolean).join(' ') || 'unnamed adapter';
  return isSoftwareAdapter(info) ? `${name} (software, on the CPU)` : name;
}
