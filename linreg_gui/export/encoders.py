"""Pictures into MP4 and GIF files. PyAV is imported on first use, on the worker."""

import itertools
from collections.abc import Iterable, Iterator
from fractions import Fraction
from pathlib import Path
from typing import TYPE_CHECKING

import numpy as np

from linreg_gui.export.stills import Pixels

if TYPE_CHECKING:
    from av import VideoFrame
    from av.filter import Graph

MP4_RATE = 30
GIF_RATE = 20  # a GIF's delays are whole hundredths of a second
_BT709 = 1
_X264 = {"preset": "superfast", "crf": "18", "g": str(5 * MP4_RATE)}


def write_mp4(pictures: Iterator[Pixels], path: Path) -> None:
    import av
    from av.video.reformatter import ColorRange, Colorspace, VideoReformatter

    first = next(pictures)
    with av.open(str(path), "w", "mp4", {"movflags": "+faststart"}) as container:
        stream = container.add_stream("libx264", MP4_RATE, _X264)
        stream.height, stream.width = first.shape[:2]
        stream.pix_fmt = "yuv420p"
        codec = stream.codec_context
        # Players guess the colours of an untagged file, and not all alike.
        codec.colorspace = codec.color_primaries = codec.color_trc = _BT709
        codec.color_range = ColorRange.MPEG
        reformatter, previous = VideoReformatter(), None
        for index, pixels in enumerate(itertools.chain([first], pictures)):
            if pixels is not previous:
                previous = pixels
                frame = reformatter.reformat(
                    _frame_over(pixels),
                    format="yuv420p",
                    dst_colorspace=Colorspace.ITU709,
                    dst_color_range=ColorRange.MPEG,
                )
            frame.pts, frame.time_base = index, Fraction(1, MP4_RATE)
            container.mux(stream.encode(frame))
        container.mux(stream.encode())


def write_gif(samples: int, pictures: Iterator[Pixels], path: Path) -> None:
    """The first few pictures only choose the palette. One palette for all cannot flicker."""
    import av

    sampled = list(itertools.islice(pictures, samples))
    height, width = sampled[0].shape[:2]
    graph = _palette_graph(width, height, _palette(sampled))
    del sampled
    with av.open(str(path), "w", "gif", {"loop": "0"}) as container:
        stream = container.add_stream("gif", GIF_RATE)
        stream.width, stream.height, stream.pix_fmt = width, height, "pal8"
        for start, duration, pixels in _distinct(pictures):
            frame = _frame_over(pixels)
            frame.pts, frame.time_base = start, Fraction(1, GIF_RATE)
            graph.push(frame, 0)
            for packet in stream.encode(graph.vpull()):
                packet.duration = duration
                container.mux(packet)
        container.mux(stream.encode())


def _distinct(pictures: Iterable[Pixels]) -> Iterator[tuple[int, int, Pixels]]:
    """Each picture once, with when it starts and how long it stays."""
    start = 0
    for _, group in itertools.groupby(pictures, id):
        repeats = list(group)
        yield start, len(repeats), repeats[0]
        start += len(repeats)


def _frame_over(pixels: Pixels) -> "VideoFrame":
    import av

    return av.VideoFrame.from_numpy_buffer(pixels, "bgra")


def _palette(samples: list[Pixels]) -> "VideoFrame":
    import av.filter

    frame, graph = _frame_over(np.concatenate(samples)), av.filter.Graph()
    source = graph.add_buffer(None, frame.width, frame.height, "bgra", time_base=Fraction(1))
    graph.link_nodes(source, graph.add("palettegen"), graph.add("buffersink")).configure()
    graph.push(frame)
    graph.push(None)
    return graph.vpull()


def _palette_graph(width: int, height: int, palette: "VideoFrame") -> "Graph":
    import av.filter

    graph, tick = av.filter.Graph(), Fraction(1, GIF_RATE)
    pictures = graph.add_buffer(None, width, height, "bgra", time_base=tick)
    colours = graph.add_buffer(None, palette.width, palette.height, "bgra", time_base=tick)
    # Dithering would speckle the flat colours and swell the file.
    mapping = graph.add("paletteuse", dither="none", diff_mode="rectangle")
    pictures.link_to(mapping, 0, 0)
    colours.link_to(mapping, 0, 1)
    mapping.link_to(graph.add("buffersink"))
    graph.configure()
    palette.pts, palette.time_base = 0, tick
    colours.push(palette)
    colours.push(None)
    return graph
