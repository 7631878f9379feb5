"""Finds, downloads or converts the GGUF file, once. Every step can be killed, and a download resumes."""

import hashlib
import os
import re
import shutil
from collections.abc import Callable
from pathlib import Path

import huggingface_hub as hub
import platformdirs
from filelock import FileLock
from huggingface_hub.errors import HfHubHTTPError
from huggingface_hub.utils import build_hf_headers  # type: ignore[attr-defined]

from dave.models.embedded.source import is_convertible
from dave.models.embedded.status import State, Unobtainable

Progress = Callable[[State, int, int], None]

_HUB_NAME = re.compile(r"(?P<repo>\w[\w.-]*/\w[\w.-]*)(?:/(?P<file>.+\.gguf)|:(?P<quant>\w+))?")
_CONVERTED_FROM = ("config.json", "tokenizer.json", "tokenizer_config.json", "model.safetensors")
_PREFERRED_QUANTS = ("Q4_K_M", "Q8_0", "")
_PATIENCE_SECONDS = 60
_OTHER_MODEL = "Set DAVE_LOCAL_MODEL to a GGUF file or to its hub name, or pick another model."


def cache_folder() -> Path:
    return platformdirs.user_cache_path("dave", appauthor=False) / "models"


def obtain(source: str, progress: Progress) -> Path:
    """The GGUF file that `source` names. Raises `Unobtainable`."""
    if (path := Path(source).expanduser()).is_file():
        return path
    name = _HUB_NAME.fullmatch(source)
    if name is None or name["repo"].endswith(".gguf"):
        raise Unobtainable(f"DAVE_LOCAL_MODEL names {source}, which is neither a file nor a hub model.", _OTHER_MODEL)
    target = cache_folder() / (re.sub(r"[/:\\]", "--", source).removesuffix(".gguf") + ".gguf")
    try:
        if not target.exists():
            target.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(target.with_suffix(".lock")):
                if not target.exists():
                    _make(target, name, progress)
    except HfHubHTTPError as error:
        status = error.response.status_code
        remedy = f"Check the name, and set HF_TOKEN if it is gated. {_OTHER_MODEL}"
        reason = f"The model hub would not hand over {source} (HTTP {status})."
        raise Unobtainable(reason, remedy if status in (401, 403, 404) else "Try again later.") from None
    except Unobtainable:
        raise
    except Exception as error:  # the hub's client raises the errors of whichever HTTP library it is built on
        raise _explained(error, source) from error
    return target


def _explained(error: Exception, source: str) -> Unobtainable:
    if isinstance(error, OSError) and error.strerror and not isinstance(error, ConnectionError):
        reason = f"{source} could not be stored in {cache_folder()}: {error.strerror}."
        return Unobtainable(reason, "Make room or allow writing there, then try again.")
    return Unobtainable(
        f"{source} could not be fetched from the model hub ({type(error).__name__}).",
        f"Check the network and try again: the download goes on where it stopped. Offline? {_OTHER_MODEL}",
    )


def _make(target: Path, name: re.Match[str], progress: Progress) -> None:
    repo, workshop = name["repo"], target.with_suffix(".parts")
    workshop.mkdir(exist_ok=True)
    if is_convertible(name[0]):
        from dave.models.embedded.convert import convert

        files = {file: _download(repo, file, workshop, progress) for file in _CONVERTED_FROM}
        made = workshop / "converted.gguf"
        try:
            convert(files, made, lambda done, total: progress("converting", done, total))
        except OSError:
            made.unlink(missing_ok=True)  # it cannot be resumed, and may be what fills the disk
            raise
    else:
        made = _download(repo, name["file"] or _choose_file(repo, name["quant"]), workshop, progress)
    if made.parent != workshop:
        made = shutil.copyfile(made, workshop / "copied.gguf")
    with made.open("rb+") as file:
        is_gguf = file.read(4) == b"GGUF"
        os.fsync(file.fileno())  # a file under its final name is never checked again, even after a power cut
    if not is_gguf:
        made.unlink()
        reason = f"What arrived for {name[0]} is not a GGUF file."
        raise Unobtainable(reason, "Check whether a proxy or a sign-in page answers for the hub, then try again.")
    made.replace(target)
    shutil.rmtree(workshop)


def _hub() -> hub.HfApi:
    return hub.HfApi(endpoint=os.environ.get("HF_ENDPOINT"))


def _choose_file(repo: str, quant: str | None) -> str:
    listed = _hub().model_info(repo, timeout=_PATIENCE_SECONDS).siblings or ()  # `list_repo_files` takes no timeout
    files = sorted(file.rfilename for file in listed if file.rfilename.endswith(".gguf"))
    whole_models = [file for file in files if "mmproj" not in file and "-of-" not in file]
    for wanted in (quant,) if quant else _PREFERRED_QUANTS:
        if matches := [file for file in whole_models if wanted.lower() in file.lower()]:
            exact = re.compile(rf"(?<![a-z]){wanted}", re.IGNORECASE)  # F16 is also the end of BF16
            return next(filter(exact.search, matches), matches[0])
    raise Unobtainable(f"{repo} holds no {quant or 'single'} GGUF file.", _OTHER_MODEL)


def _download(repo: str, file: str, folder: Path, progress: Progress) -> Path:
    """Not `hf_hub_download`, which starts again from the first byte after an interruption."""
    if isinstance(cached := hub.try_to_load_from_cache(repo, file), str):
        return Path(cached)
    url = hub.hf_hub_url(repo, file, endpoint=_hub().endpoint)
    metadata = hub.get_hf_file_metadata(url)
    size, version = metadata.size or 0, re.sub(r"\W", "", metadata.etag or "")
    path = folder / f"{Path(file).name}.{version}"
    path.touch()
    done = path.stat().st_size
    if done < size or not size:
        headers = build_hf_headers() | {"accept-encoding": "identity"} | ({"range": f"bytes={done}-"} if done else {})
        with hub.get_session().stream(
            "GET", url, headers=headers, follow_redirects=True, timeout=_PATIENCE_SECONDS
        ) as response:
            hub.hf_raise_for_status(response)
            with path.open("ab" if response.status_code == 206 else "wb") as output:
                for data in response.iter_bytes():
                    output.write(data)
                    progress("downloading", output.tell(), size)
    if not _is_intact(path, size, version):
        path.unlink()
        raise Unobtainable(f"{file} of {repo} arrived damaged.", "Try again.")
    return path


def _is_intact(path: Path, size: int, version: str) -> bool:
    """The hub names the version of a large file by its SHA-256."""
    if len(version) != 64:
        return not size or path.stat().st_size == size
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest() == version
