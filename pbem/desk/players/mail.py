"""A player's mail: answered at once, held for a Confermo, or acted on."""

from dataclasses import replace

from pbem.desk import journal, post, proof
from pbem.desk.game import Game
from pbem.desk.players import addresses, directives, disputes, letters, orders, requests
from pbem.desk.proof import Arrival
from pbem.reader.commands import read_commands
from pbem.reader.commands.directives import may_hold_directives, read_directives
from pbem.reader.commands.read import without
from pbem.store.rows import Mail, Matter
from pbem.world.commands import Command, Commands, Contest, Letter, MoreTime, NewAddress, Request, ResendReport
from pbem.world.orders import Directive

_CONFIRM = Request("confirm")


def take_player_mail(game: Game, arrival: Arrival) -> None:
    mail, said = arrival.mail, commands_in(game, arrival)
    timing = proof.timing_of(game, arrival)
    for command in said.commands:
        if _binds_nothing(command):
            requests.answer_request(game, mail, command)
    binding = [] if said.trial else [command for command in said.commands if not _binds_nothing(command)]
    has_text = bool(said.rest.strip()) or not said.commands
    if arrival.incoming.forward and not said.commands:
        post.answer(game, mail, post.notice(game, "forward_ignored"))
    elif (has_text or said.trial) and (ended := _why_no_orders(game, mail)):
        post.answer(game, mail, post.notice(game, "not_playing", reason=ended))
        _act_or_hold(game, arrival, binding)
    elif said.trial:
        orders.try_out(game, arrival, said.rest)
    elif held := _left_unconfirmed(game, arrival, said):
        assert mail.sender
        paper = post.notice(game, "still_held", mail=held, deadline=game.shown_deadline())
        post.send(game, mail.sender, paper, {"held": held.id}, charged_to=mail.player, answering=held)
    elif not has_text:
        _act_or_hold(game, arrival, binding)
    elif mail.proof and timing == "on_time":
        _act(game, arrival, binding, said.rest)
    else:
        _hold(game, arrival, binding, said.rest, timing)


def commands_in(game: Game, arrival: Arrival) -> Commands:
    incoming, replied = arrival.incoming, arrival.replied
    players = list(game.position(game.open_turn().position).players.values())
    said = read_commands(incoming.subject, incoming.text, players, bool(incoming.in_reply_to or replied))
    if replied and replied.kind == "letter":
        wants_more = any(not (_binds_nothing(command) or isinstance(command, Letter)) for command in said.commands)
        if said.rest.strip() or said.trial or wants_more or not said.commands:
            return Commands((Letter((replied.data["from"],), incoming.text),), "")
    if incoming.forward:
        return replace(said, rest="")
    said = _with_directives(game, arrival.mail, said)
    return _with_aside_absorbed(said, incoming.text) if _has_an_aside(game, arrival, said) else said


def _with_directives(game: Game, mail: Mail, said: Commands) -> Commands:
    assert mail.player
    if not may_hold_directives(said.rest) or _why_no_orders(game, mail):
        return said
    position = journal.known_position(game, game.open_turn().id, mail.player)
    own = {unit.name for unit in (*position.units_of(mail.player), *directives.bearers(game, mail.player))}
    found, spans = read_directives(said.rest, own, position)
    rest = without(said.rest, spans, position.players.values()) if found else said.rest
    return replace(said, commands=(*said.commands, *found), rest=rest)


def _has_an_aside(game: Game, arrival: Arrival, said: Commands) -> bool:
    if not (said.commands and said.rest.strip()) or said.trial or _why_no_orders(game, arrival.mail):
        return False
    if arrival.mail.player and directives.unread_in(game, arrival.mail.player, said.rest):
        return False
    held = game.mails.get(arrival.replied.data.get("held")) if arrival.replied else None
    may_answer_it = held is not None and bool(journal.reading_of(held).questions)  # "Confermo. Chiamale Guardie"
    return not may_answer_it and orders.is_aside(game, arrival, said.rest)


def _with_aside_absorbed(said: Commands, text: str) -> Commands:
    """It gets no receipt and is not published. A plea for time takes it to the referee, but never a letter too."""
    if any(isinstance(command, Letter) for command in said.commands):
        return replace(said, rest="")
    commands = [MoreTime(text.strip()) if isinstance(command, MoreTime) else command for command in said.commands]
    return Commands(tuple(reversed(dict.fromkeys(reversed(commands)))), "")  # of two directives, the last counts


def _left_unconfirmed(game: Game, arrival: Arrival, said: Commands) -> Mail | None:
    """The held mail whose request got a "Sì" or an "Ok": its writer may think that it now counts."""
    replied = arrival.replied
    held = game.mails.get(replied.data.get("held")) if replied and arrival.mail.proof and not said.commands else None
    is_waiting = held and held.status in ("held", "late") and held.turn == game.open_turn().id
    return held if is_waiting and orders.is_aside(game, arrival, said.rest) else None


def _binds_nothing(command: Command) -> bool:
    """Its answer goes to the registered address and changes nothing, so it needs no proof."""
    asks = isinstance(command, Request) and command.what in requests.QUESTIONS
    return asks or isinstance(command, ResendReport)


def _why_no_orders(game: Game, mail: Mail) -> str | None:
    assert mail.player
    if game.is_over():
        return "over"
    return "out" if journal.public_position(game, game.open_turn().id).players[mail.player].out else None


def _act_or_hold(game: Game, arrival: Arrival, commands: list[Command]) -> None:
    replied = arrival.replied
    if commands == [_CONFIRM] and replied and replied.turn < game.open_turn().id and "matter" not in replied.data:
        post.answer(game, arrival.mail, post.notice(game, "nothing_to_confirm", reason="closed"))
    elif arrival.mail.proof:
        _act(game, arrival, commands, None)
    elif commands:
        _ask_to_confirm_commands(game, arrival.mail, commands)


def _hold(game: Game, arrival: Arrival, commands: list[Command], text: str, timing: proof.Timing) -> None:
    """The reading is kept, so that a Confermo plays exactly what was shown."""
    mail = arrival.mail
    if timing == "missed":
        mail = game.mails.update(mail, status="missed", turn=proof.turn_of_arrival(game, mail).id)
        mail = orders.read(game, replace(arrival, mail=mail), text)
        matter = game.matters.add(Matter("missed", game.open_turn().id, mail.player, mail.id))
        post.answer(game, mail, post.notice(game, "missed", mail=mail))
        paper = post.notice(game, "missed_referee", mail=mail)
        post.tell_referee(game, paper, {"matter": matter.id}, charged_to=mail.player)
    else:
        mail = game.mails.update(mail, status="late" if timing == "late" else "held")
        mail = orders.read(game, replace(arrival, mail=mail), text)
        if commands and not mail.proof:
            _ask_to_confirm_commands(game, mail, commands)
        else:
            orders.show(game, replace(arrival, mail=mail), "late" if timing == "late" else "unproved")
    if mail.proof:
        _act(game, arrival, [command for command in commands if command != _CONFIRM], None)


def _ask_to_confirm_commands(game: Game, mail: Mail, commands: list[Command]) -> None:
    if mail.status != "late":
        mail = game.mails.update(mail, status="held")
    paper = post.notice(
        game, "held", mail=mail, commands=commands, orders=orders.sentences(journal.reading_of(mail).orders)
    )
    post.answer(game, mail, paper, {"held": mail.id})


def _act(game: Game, arrival: Arrival, commands: list[Command], text: str | None) -> None:
    """`text` is read for orders. None: only what the mail already holds as its reading is played."""
    mail, replied = arrival.mail, arrival.replied
    assert mail.player
    for command in commands:
        match command:
            case Letter():
                letters.pass_on(game, mail, command)
            case Contest():
                disputes.contest(game, arrival, command)
            case MoreTime():
                requests.ask_for_more_time(game, mail, command)
            case Directive():
                directives.direct(game, mail, command)
            case NewAddress():
                addresses.ask_to_change(game, mail, command)
            case Request(what="leave"):
                addresses.ask_to_leave(game, mail)
            case Request(what="not_me"):
                disputes.disown(game, arrival)
            case Request(what="undo", part=None) if replied and replied.kind == "directive":
                post.answer(game, mail, post.notice(game, "directive_stands", unit=replied.data["unit"]))
            case Request(what="undo"):
                orders.undo(game, arrival, command.part)
            case Request(what="confirm") if replied and "held" in replied.data:
                _release(game, mail, game.mails[replied.data["held"]])
            case Request(what="confirm") if replied and "matter" in replied.data:
                addresses.confirm(game, mail, game.matters[replied.data["matter"]])
            case Request(what="confirm") if text is None:
                orders.confirm(game, arrival)
            case Request(what="confirm"):
                pass  # with the orders, below
            case _:
                post.answer(game, mail, post.notice(game, "not_playing", reason="begun"))
    if text is not None:
        directives.warn_of_unread(game, mail, text)
        confirming = _CONFIRM in commands and orders.may_confirm_slips(arrival)
        mail = orders.read(game, arrival, text)
        orders.play(game, replace(arrival, mail=mail), confirming=confirming)


def _release(game: Game, confirmation: Mail, held: Mail) -> None:
    if held.status not in ("held", "late") or held.turn != game.open_turn().id:
        reason = {"disowned": "disowned", "held": "closed", "late": "closed"}.get(held.status, "done")
        post.answer(game, confirmation, post.notice(game, "nothing_to_confirm", reason=reason))
        return
    game.mails.update(confirmation, about=held.id)
    was_proved = held.proof is not None  # and so its commands were carried out when it came
    held = game.mails.update(held, status="answered", proof=held.proof or "confirmed")
    arrival = proof.arrival_of(game, held, proof.parse_stored(game, held))
    if not was_proved:
        commands = [command for command in commands_in(game, arrival).commands if not _binds_nothing(command)]
        _act(game, arrival, commands, None)
    if held.reading is not None:
        directives.warn_of_unread(game, held, held.read_text)
        orders.play(game, arrival)
