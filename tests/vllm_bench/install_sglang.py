"""Install SGLang for the bench: the official wheel, and only what its HTTP server imports.

It goes beside the vLLM releases, and shares their torch.
"""

from install import UV, install_shared, run, site_packages
from layout import SGLANG, SHARED

# Resolving these would bring in the GPU packages.
ALONE = "sglang==1.0.1 xgrammar==0.2.9 compressed-tensors==0.18.0 apache-tvm-ffi==0.1.11"
IMPORTED = """
aiohttp anthropic blake3 dill distro easydict einops fastapi gguf interegular IPython jsonschema
llguidance loguru meteorjson mistral_common msgspec numpy openai==2.8.0 openai-harmony==0.0.4 orjson
packaging partial_json_parser pillow<13 prometheus-client psutil pybase64 pydantic python-multipart
pyzmq regex requests scipy sentencepiece setproctitle soundfile tiktoken tokenizers==0.23.2
transformers==5.19.0 uvicorn uvloop xxhash zstandard
"""


def install() -> None:
    venv = SGLANG / "venv"
    pip = (UV, "pip", "install", "--quiet", "--python", venv / "bin" / "python")
    run(UV, "venv", "--quiet", "--allow-existing", "--python", SHARED / "bin" / "python", venv)
    run(*pip, "--no-deps", *ALONE.split())
    run(*pip, *IMPORTED.split())
    (site_packages(venv) / "shared_torch.pth").write_text(f"{site_packages(SHARED)}\n")
    (SGLANG / "ready").touch()


if __name__ == "__main__":
    if not (SHARED / "ready").exists():
        install_shared()
    if not (SGLANG / "ready").exists():
        install()
    print(f"SGLang is ready in {SGLANG}")
