import socket

from dobby.record.connections import OwnServer, connect


async def test_a_connection_whose_server_has_gone_closes_quietly(database):
    connection = await connect(OwnServer(database.url))
    connection._transport.get_extra_info("socket").shutdown(socket.SHUT_WR)
    await connection.close()
    assert connection.is_closed()
