"""Calling a function value."""

from collections.abc import Mapping, Sequence

from deckodds.language.choices import spread
from deckodds.language.values import Choice, Function, Value, kind_of
from deckodds.language.work import Work


def call(work: Work, function: Value, arguments: Sequence[Value], named: Mapping[str, Value]) -> Value:
    operands = (function, *arguments, *named.values())
    # The job's own functions take a Choice as it is, since their bodies deal with it.
    if not (isinstance(function, Function) and function.is_the_jobs) and Choice in map(type, operands):

        def with_options(function: Value, *given: Value) -> Value:
            return call(
                work,
                function,
                given[: len(arguments)],
                dict(zip(named, given[len(arguments) :], strict=True)),
            )

        return spread(work, with_options, *operands)
    if not isinstance(function, Function):
        raise work.error(f"a function is needed here, not {kind_of(function)}; name one, as in `key=hcp`")
    if not function.remembered:
        return _applied(work, function, arguments, named)
    # The types keep True apart from 1.
    key = (operands, tuple(named), tuple(map(type, operands)))
    return work.remember(
        key, lambda: _applied(work, function, arguments, named), expands=function.is_the_jobs
    )


def _applied(work: Work, function: Function, arguments: Sequence[Value], named: Mapping[str, Value]) -> Value:
    try:
        return function.apply(work, *arguments, **named)
    except TypeError:
        # Asking for the signature is slow, so it waits until a call has gone wrong.
        from inspect import signature

        try:
            signature(function.apply).bind(work, *arguments, **named)
        except TypeError as error:
            raise work.error(
                f"wrong arguments for `{function.name}`: {error}; write `{function.usage}`"
            ) from None
        raise
